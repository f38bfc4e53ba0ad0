import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PNG } from "pngjs";
import { expect } from "vitest";
import type { Picture } from "../../sim/console/picture.ts";
import { BUILD } from "../../compiler/paths.ts";
import { writePng } from "../../cli/png.ts";
import { firstDifference } from "../support/pixels.ts";

function differenceFrom(file: string, picture: Picture): string | undefined {
  if (!existsSync(file)) return "no golden frame";
  const { width, height, data } = PNG.sync.read(readFileSync(file));
  if (width !== picture.width || height !== picture.height) return "another size";
  return firstDifference({ width, height, rgba: new Uint8ClampedArray(data) }, picture);
}

/** Nothing updates a frame by itself: its worth is that it was looked at. */
export function expectGolden(name: string, picture: Picture) {
  const difference = differenceFrom(join(import.meta.dirname, `${name}.png`), picture);
  if (difference) {
    const shown = join(BUILD, "golden", `${name}.png`);
    mkdirSync(dirname(shown), { recursive: true });
    writePng(shown, picture);
  }
  const advice = `look at build/golden/${name}.png, and if it is right, copy it to tests/golden/`;
  expect(difference, advice).toBeUndefined();
}
