// A sprite, from a PNG file in a cart's folder.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join, posix } from "node:path";
import type * as pngjs from "pngjs";
import type { SpriteArt } from "../../assembly/console/art/art.ts";
import { asShown } from "../../assembly/console/art/palette.ts";
import {
  MAX_SPRITE_COLOURS,
  SCREEN_HEIGHT,
  SCREEN_WIDTH,
} from "../../assembly/console/contract.ts";
import { UserError } from "../user-error.ts";

const SIGNATURE = "\x89PNG\r\n\x1a\n";
/** Where the first chunk has the picture's size. */
const [WIDTH_AT, HEIGHT_AT] = [16, 20];
/** The panel cannot blend, so a pixel is painted if it is at least half opaque. */
const HALF_OPAQUE = 128;
const OPAQUE = 255;

const plain = (name: string): string => name.normalize().toLowerCase();

/** The file's path as the disk spells it. Capitals count on no system, as on Windows. */
export function pngPathOf(folder: string, name: string): string {
  const path = posix.normalize(name.replaceAll("\\", "/"));
  if (existsSync(join(folder, path)) && statSync(join(folder, path)).isFile()) return path;
  const pictures = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => /\.png$/i.test(file) && !/(^|\/)(\.|node_modules\/)/.test(file));
  const found = pictures.find((file) => plain(file) === plain(path));
  if (found) return found;
  const others = pictures.slice(0, 10).map((file) => `"${file}"`);
  const known = others.length ? `It has ${others.join(", ")}.` : "It has no PNG files.";
  throw new UserError(`there is no file "${name}" in the cart's folder. ${known}`);
}

function decode(bytes: Buffer, path: string): pngjs.PNG {
  if (bytes.length < HEIGHT_AT + 4 || bytes.toString("latin1", 0, SIGNATURE.length) !== SIGNATURE) {
    throw new UserError(
      `${path} is not a PNG file. Open it in a paint program, and save it as PNG.`,
    );
  }
  const [width, height] = [bytes.readUInt32BE(WIDTH_AT), bytes.readUInt32BE(HEIGHT_AT)];
  if (width > SCREEN_WIDTH || height > SCREEN_HEIGHT) {
    throw new UserError(
      `${path} is too large: it has ${width}x${height} pixels, and the screen has ` +
        `${SCREEN_WIDTH}x${SCREEN_HEIGHT}. Make it smaller.`,
    );
  }
  // Loaded here, or every command would wait for it.
  const { PNG }: typeof pngjs = createRequire(import.meta.url)("pngjs");
  try {
    return PNG.sync.read(bytes);
  } catch (error) {
    const cause = (error as Error).message;
    throw new UserError(`${path} is damaged (${cause}). Save it again from a paint program.`);
  }
}

function distance(a: number, b: number): number {
  return Math.hypot(...[0, 8, 16].map((shift) => ((a >> shift) & 0xff) - ((b >> shift) & 0xff)));
}

export function readSprite(folder: string, path: string): SpriteArt {
  const { width, height, data } = decode(readFileSync(join(folder, path)), path);
  const given = Array.from({ length: width * height }, (_, index) => ({
    rgb: asShown(data.readUIntBE(4 * index, 3)),
    alpha: data[4 * index + 3],
  }));
  const coloursFrom = (least: number): number[] => [
    ...new Set(given.filter(({ alpha }) => alpha >= least).map(({ rgb }) => rgb)),
  ];
  const [painted, solid] = [coloursFrom(HALF_OPAQUE), coloursFrom(OPAQUE)];
  if (painted.length === 0 && coloursFrom(1).length > 0) {
    throw new UserError(`${path} would not show: all of it is more than half transparent.`);
  }
  // Soft edges bring many shades that nobody chose. They then take the nearest solid colour.
  const colours = painted.length > MAX_SPRITE_COLOURS && solid.length > 0 ? solid : painted;
  if (colours.length > MAX_SPRITE_COLOURS) {
    throw new UserError(
      `${path} has too many colours: ${colours.length}, and a sprite may have ${MAX_SPRITE_COLOURS}. ` +
        'Reduce them in a paint program, where that is often called "indexed" or "posterize".',
    );
  }
  const pixels = given.map(({ rgb, alpha }) => {
    if (alpha < HALF_OPAQUE) return colours.length;
    const distances = colours.map((colour) => distance(colour, rgb));
    return distances.indexOf(Math.min(...distances));
  });
  return { file: path, width, height, colours, pixels };
}
