import { Colour, PICTURE_LEFT } from "../../assembly/console/contract.ts";
import { LARGE_FONT } from "../../assembly/console/art/large-font.ts";
import { PALETTE_RGB } from "../../assembly/console/art/palette.ts";
import { pixelAt } from "../../sim/console/picture.ts";

export const PLACE_TOP = 144;

/** Reads the white text on the panel, with a space for each break of line. */
export function textOn(board, font = LARGE_FONT, [first, bottom] = [0, PLACE_TOP]) {
  const picture = board.picture();
  const scale = picture.height / 160;
  const left = scale === 1 ? PICTURE_LEFT : 0;
  const isInk = (x, y) => pixelAt(picture, x * scale, y * scale) === PALETTE_RGB[Colour.White];
  const columns = [...Array(font.width).keys()];
  let text = "";
  for (let top = first; top < bottom; top += 2 * font.width, text += " ") {
    for (let x = left; x < left + 120; x += font.width) {
      const matches = (rows) =>
        rows.every((bits, y) =>
          columns.every((dx) => isInk(x + dx, top + y) === Boolean((bits >> dx) & 1)),
        );
      text += String.fromCharCode(font.firstCode + font.pictures.findIndex(matches));
    }
  }
  return text.replace(/ +/g, " ").trim();
}
