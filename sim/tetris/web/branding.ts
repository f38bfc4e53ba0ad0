// The page's title and icon come from the game's own artwork.
import { LARGE_FONT } from "../../../assembly/console/art/large-font.ts";
import { PALETTE_RGB } from "../../../assembly/console/art/palette.ts";
import { Colour } from "../contract.ts";
import { blankPicture, type Picture, setPixel } from "../../console/picture.ts";
import { byId, make, paint } from "../../web/ui/dom.ts";

const { Red, Orange, Yellow, Green, Cyan, Purple } = Colour;
const LETTER_COLOURS = [Red, Orange, Yellow, Green, Cyan, Purple];
const CAPITAL_TOP = 3;
const CAPITAL_HEIGHT = 10;

export function applyBranding(title: string): void {
  const name = title === "TETRIS" ? "Tetris" : title;
  document.title = `RDC ${name}`;
  const logo = make("canvas", { id: "logo", role: "img", "aria-label": name });
  // The logo has no room for letters that reach below the line.
  const capitals = title.replace(/{.*?}/g, "").trim().toUpperCase() || "TETRIS";
  paint(logo, lettering(capitals));
  byId("cart-name").append(logo);

  const icon = make("canvas", {});
  paint(icon, lettering(capitals[0]));
  byId<HTMLLinkElement>("icon").href = icon.toDataURL();
}

function lettering(capitals: string): Picture {
  const { width, firstCode, pictures } = LARGE_FONT;
  const picture = blankPicture(capitals.length * width, CAPITAL_HEIGHT);
  for (let x = 0; x < picture.width; x++) {
    const letter = Math.floor(x / width);
    const rows = pictures[capitals.charCodeAt(letter) - firstCode];
    for (let y = 0; y < picture.height; y++) {
      const isInk = (rows[CAPITAL_TOP + y] >> (x % width)) & 1;
      if (isInk)
        setPixel(picture, x, y, PALETTE_RGB[LETTER_COLOURS[letter % LETTER_COLOURS.length]]);
    }
  }
  return picture;
}
