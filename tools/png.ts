import { writeFileSync } from "node:fs";
import { PNG } from "pngjs";
import type { Picture } from "../sim/console/picture.ts";

export function writePng(file: string, { width, height, rgba }: Picture): void {
  const png = new PNG({ width, height });
  png.data.set(rgba);
  writeFileSync(file, PNG.sync.write(png));
}
