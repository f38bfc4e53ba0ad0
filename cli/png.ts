import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import type * as pngjs from "pngjs";
import { UserError } from "../compiler/user-error.ts";
import type { Picture } from "../sim/console/picture.ts";

/** Loaded late, or every command would wait for it. */
const loadPng = (): typeof pngjs.PNG => createRequire(import.meta.url)("pngjs").PNG;

export function writePng(file: string, { width, height, rgba }: Picture): void {
  const PNG = loadPng();
  const png = new PNG({ width, height });
  png.data.set(rgba);
  writeFileSync(file, PNG.sync.write(png));
}

export function readPng(file: string): Picture {
  try {
    const { width, height, data } = loadPng().sync.read(readFileSync(file));
    return { width, height, rgba: new Uint8ClampedArray(data) };
  } catch {
    throw new UserError("that file cannot be read as a PNG");
  }
}
