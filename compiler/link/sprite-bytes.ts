import type { SpriteArt } from "../../assembly/console/art/art.ts";
import { toRgb565 } from "../../assembly/console/art/palette.ts";

/** Before the colours: the size of it all in two bytes, and four single bytes. */
const HEAD_BYTES = 6;

/** A sprite as firmware/pieces/sprite.c reads it. Its size is even. */
export function spriteBytes({ width, height, colours, pixels }: SpriteArt): Buffer {
  const pixelBits = 32 - Math.clz32(Math.max(...pixels));
  const pixelsAt = HEAD_BYTES + 2 * colours.length;
  const bytes = Buffer.alloc(pixelsAt + 2 * Math.ceil((pixels.length * pixelBits) / 16));
  bytes.writeUInt16LE(bytes.length);
  bytes.set([width, height, colours.length, pixelBits], 2);
  colours.forEach((rgb, index) => bytes.writeUInt16LE(toRgb565(rgb), HEAD_BYTES + 2 * index));
  pixels.forEach((pixel, index) => {
    const bit = index * pixelBits;
    const [at, placed] = [pixelsAt + (bit >> 3), pixel << (bit & 7)];
    if (placed & 0xff) bytes[at] |= placed;
    if (placed >> 8) bytes[at + 1] |= placed >> 8;
  });
  return bytes;
}
