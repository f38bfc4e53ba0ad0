// What prebuilt/ offers to an image: a board's core, and the objects that may be linked to it.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import type { Board } from "../../boards/board.ts";
import { descriptionHash } from "../headers/index.ts";
import { UserError } from "../user-error.ts";
import { type Elf, readElf } from "./elf/read.ts";
import { CORE_FILE, INTERPRETER_FOLDER } from "./files.ts";

/** Relocatable objects, by the name of their file. */
export type Objects = ReadonlyMap<string, Elf>;

export interface Catalogue {
  core: Elf;
  objects: Objects;
}

export function objectsIn(...folders: string[]): Objects {
  const files = folders.flatMap((folder) =>
    readdirSync(folder)
      .sort()
      .map((name) => join(folder, name)),
  );
  return new Map(
    files
      .filter((file) => file.endsWith(".o"))
      .map((file) => [basename(file, ".o"), readElf(readFileSync(file))]),
  );
}

/** `folder` holds the board's core and its pieces. */
export function catalogueFor(board: Board, folder: string): Catalogue {
  const file = join(folder, CORE_FILE);
  const wanted = descriptionHash(board);
  const core = existsSync(file) ? readElf(readFileSync(file)) : undefined;
  if (core?.symbols.find(({ name }) => name === "description_hash")?.address === wanted)
    return { core, objects: objectsIn(INTERPRETER_FOLDER, folder) };
  throw new UserError(
    `${relative(process.cwd(), file)} ${core ? "is out of date" : "is missing"}: the board, the ` +
      "contract or the set of operations has changed. Run `npm run console`, which needs C compilers.",
  );
}
