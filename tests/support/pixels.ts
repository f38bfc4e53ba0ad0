// Reads a 128x160 picture as a player would: cells by their colour, text by its glyphs.
import { LARGE_FONT } from "../../assembly/console/art/large-font.ts";
import { PALETTE_RGB } from "../../assembly/console/art/palette.ts";
import type { Sheet } from "../../assembly/console/art/sheet.ts";
import { SMALL_FONT } from "../../assembly/console/art/small-font.ts";
import { Colour } from "../../sim/tetris/contract.ts";
import { type Picture, pixelAt } from "../../sim/console/picture.ts";

export type Box = readonly [x: number, y: number, width: number, height: number];

export const SCREEN: Box = [0, 0, 128, 160];
export const HUD: Box = [0, 0, 128, 16];
export const BOARD: Box = [29, 18, 70, 140];
export const LEFT_MARGIN: Box = [4, 16, 24, 144];
export const RIGHT_MARGIN: Box = [100, 16, 24, 144];

export const BACKGROUND: number = PALETTE_RGB[Colour.Background];
const EMPTY = PALETTE_RGB[Colour.Empty];

const { Cyan, Yellow, Purple, Green, Red, Blue, Orange, Grey, White } = Colour;
const LETTER_OF_COLOUR = new Map(
  [Cyan, Yellow, Purple, Green, Red, Blue, Orange, Grey, White].map((colour, index) => [
    PALETTE_RGB[colour],
    "IOTSZJLX="[index],
  ]),
);

/** Row by row. */
export function pixelsIn(picture: Picture, [left, top, width, height]: Box): number[] {
  const pixels: number[] = [];
  for (let y = top; y < top + height; y++) {
    for (let x = left; x < left + width; x++) pixels.push(pixelAt(picture, x, y));
  }
  return pixels;
}

/** The letter of a piece's colour, `=` for the white of a flash, or else undefined. */
export function letterOfColour(rgb: number): string | undefined {
  return LETTER_OF_COLOUR.get(rgb);
}

export function blockAt(x: number, y: number): Box {
  return [30 + 7 * x, 19 + 7 * y, 5, 5];
}

/** `.` is empty, a capital a solid block, a small letter an outline, and `?` anything else. */
function readCell(picture: Picture, x: number, y: number): string {
  // The rim, the block's edge and its inside.
  const rings = [new Set<number>(), new Set<number>(), new Set<number>()];
  pixelsIn(picture, [29 + 7 * x, 18 + 7 * y, 7, 7]).forEach((rgb, index) => {
    const [dx, dy] = [index % 7, Math.floor(index / 7)];
    rings[Math.min(dx, dy, 6 - dx, 6 - dy, 2)].add(rgb);
  });
  const [rim, edge, inside] = rings.map((ring) => (ring.size === 1 ? [...ring][0] : -1));
  if (rim !== BACKGROUND) return "?";
  if (edge === EMPTY && inside === EMPTY) return ".";
  const letter = letterOfColour(edge) ?? "?";
  if (inside === edge) return letter;
  return inside === EMPTY ? letter.toLowerCase() : "?";
}

export function readCells(picture: Picture): string[] {
  return Array.from({ length: 20 }, (_, y) =>
    Array.from({ length: 10 }, (_, x) => readCell(picture, x, y)).join(""),
  );
}

/** The rows of a glyph-sized box as bits, if it holds ink of one colour on paper. */
function inkAt(picture: Picture, font: Sheet, left: number, top: number): string | undefined {
  const paper = pixelAt(picture, left + font.width - 1, top + font.height - 1);
  let ink: number | undefined;
  const rows: number[] = [];
  for (let y = 0; y < font.height; y++) {
    let bits = 0;
    for (let x = 0; x < font.width; x++) {
      const rgb = pixelAt(picture, left + x, top + y);
      if (rgb === paper) continue;
      if (rgb !== (ink ??= rgb)) return undefined;
      bits |= 1 << x;
    }
    rows.push(bits);
  }
  return ink === undefined ? undefined : rows.join();
}

const FONTS = [LARGE_FONT, SMALL_FONT].map((font) => ({
  font,
  characters: new Map(
    font.pictures
      .map((rows, index) => [rows.join(), String.fromCharCode(font.firstCode + index)] as const)
      .filter(([, character]) => /[a-z\d!.:/-]/i.test(character)),
  ),
}));

/** The lines of text that lie wholly within the box, from the top. */
export function readText(picture: Picture, [left, top, width, height]: Box = SCREEN): string[] {
  const lines: { y: number; text: string }[] = [];
  const taken = new Uint8Array(picture.width * picture.height);
  for (const { font, characters } of FONTS) {
    for (let y = top; y + font.height <= top + height; y++) {
      let text = "";
      let end = left;
      for (let x = left; x + font.width <= left + width; x++) {
        if (taken[(y + 2) * picture.width + x + 1]) continue;
        const character = characters.get(inkAt(picture, font, x, y) ?? "");
        // A lone dot or dash is more likely the corner of something else.
        if (!character || (!text && /\W/.test(character))) continue;
        text += text && x > end ? ` ${character}` : character;
        end = x + font.width;
        for (let row = y; row < y + font.height; row++) {
          taken.fill(1, row * picture.width + x, row * picture.width + end);
        }
        x = end - 1;
      }
      if (text) lines.push({ y, text });
    }
  }
  return lines.sort((a, b) => a.y - b.y).map(({ text }) => text);
}

/** Where two pictures of one size first differ, if they do. */
export function firstDifference(a: Picture, b: Picture): string | undefined {
  if (Buffer.compare(Buffer.from(a.rgba.buffer), Buffer.from(b.rgba.buffer)) === 0) return;
  const pixel = a.rgba.findIndex((value, index) => value !== b.rgba[index]) >> 2;
  return `pixel (${pixel % a.width}, ${Math.floor(pixel / a.width)})`;
}
