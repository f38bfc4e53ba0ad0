import { readSheet, type Sheet } from "./sheet.ts";

/** A cell is its block and a rim of this width. */
export const CELL_RIM = 1;

/** The 5x5 blocks in the order of Pattern: solid, I, O, T, S, Z, J, L, outline. */
export const PATTERNS: Sheet = readSheet(
  { width: 5, height: 5, firstCode: 0 },
  0,
  `
##### ##### ##### ##.## ####. .#### ##.## #.#.# #####
##### ..... ##### ##.## ###.# #.### ##.## .#.#. #...#
##### ##### ##.## ..... ##.## ##.## ##.## #.#.# #...#
##### ..... ##### ##.## #.### ###.# ##.## .#.#. #...#
##### ##### ##### ##.## .#### ####. ##.## #.#.# #####
`,
);
