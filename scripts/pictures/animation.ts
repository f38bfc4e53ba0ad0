import { GifWriter } from "omggif";
import { PALETTE_RGB } from "../../assembly/console/art/palette.ts";
import { type Picture, pixelAt } from "../../sim/console/picture.ts";

// A GIF's palette has a power of two of entries. A spare one marks the pixels that did not change.
const GIF_COLOURS = 32;
const UNCHANGED = GIF_COLOURS - 1;

/** An endless GIF of the game's pictures. */
export function encodeGif(frames: readonly Picture[], frameMs: number): Uint8Array {
  const { width, height } = frames[0];
  const palette = Array.from({ length: GIF_COLOURS }, (_, index) => PALETTE_RGB[index] ?? 0);
  const output = new Uint8Array(frames.length * width * height);
  const writer = new GifWriter(output, width, height, { palette, loop: 0 });
  let before: number[] = [];
  for (const frame of frames) {
    const colours = Array.from({ length: width * height }, (_, at) =>
      palette.indexOf(pixelAt(frame, at % width, Math.floor(at / width))),
    );
    const changes = colours.map((colour, at) => (colour === before[at] ? UNCHANGED : colour));
    writer.addFrame(0, 0, width, height, changes, {
      delay: frameMs / 10,
      transparent: UNCHANGED,
      disposal: 1,
    });
    before = colours;
  }
  return output.subarray(0, writer.end());
}
