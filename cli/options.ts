// The options that several commands share.
import { resolve } from "node:path";
import { Option } from "commander";
import { BOARDS, DEFAULT_BOARD } from "../boards/index.ts";

/** npm runs its scripts in the package's folder, so those pass the one that was typed in. */
export function cartOption(typedIn = "."): Option {
  return new Option("--cart <dir>", "the cart in this folder, in place of Tetris").argParser(
    (dir) => resolve(typedIn, dir),
  );
}

/** PowerShell passes `a,b` on as `a b`. */
export function modesOption(): Option {
  return new Option(
    "--modes <names>",
    "build only these of Tetris's modes, like classic,marathon",
  ).argParser((names) => names.split(/[,\s]+/).filter(Boolean));
}

export function boardOption(description = "the board and its panel"): Option {
  return new Option("--board <name>", description)
    .choices(BOARDS.map(({ name }) => name))
    .default(DEFAULT_BOARD.name);
}
