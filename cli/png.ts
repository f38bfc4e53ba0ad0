import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import type * as pngjs from "pngjs";
import type { Picture } from "../sim/console/picture.ts";

export function writePng(file: string, { width, height, rgba }: Picture): void {
  // Loaded here, or every command would wait for it.
  const { PNG }: typeof pngjs = createRequire(import.meta.url)("pngjs");
  const png = new PNG({ width, height });
  png.data.set(rgba);
  writeFileSync(file, PNG.sync.write(png));
}
