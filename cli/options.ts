// The options that several commands share.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InvalidArgumentError, Option } from "commander";
import { CHIPS } from "../boards/chips.ts";
import { TETRIS_SOURCE } from "../sim/tetris/files.ts";
import { BOARDS, DEFAULT_BOARD } from "../boards/index.ts";

function folderOf(cart: string, typedIn: string): string {
  if (cart !== "tetris") return resolve(typedIn, cart);
  const namesake = resolve(typedIn, cart);
  if (namesake === TETRIS_SOURCE || !existsSync(resolve(namesake, "index.ts")))
    return TETRIS_SOURCE;
  throw new InvalidArgumentError(
    "That is the built-in game, but a cart here has the same name. Write ./tetris for that cart. " +
      "For the built-in game, run the command in another folder.",
  );
}

/** npm runs its scripts in the package's folder, so those pass the one that was typed in. */
export function cartOption(typedIn = "."): Option {
  return new Option("--cart <dir>", "the cart in this folder, in place of Tetris").argParser(
    (cart, earlier?: string) => {
      if (earlier)
        throw new InvalidArgumentError(
          "This command takes one cart; image and flash take several.",
        );
      return folderOf(cart, typedIn);
    },
  );
}

export function cartsOption(typedIn = "."): Option {
  return new Option(
    "--cart <dir>",
    "a cart's folder, or tetris; repeat it for several carts",
  ).argParser((cart, earlier: string[] = []) => [...earlier, folderOf(cart, typedIn)]);
}

export function chipOption(): Option {
  return new Option("--chip <name>", "the chip that the image may need")
    .choices(Object.keys(CHIPS))
    .default("c6");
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

/** For a command that reaches a real board. `typedOrLastBoard` reads it. */
export function lastBoardOption(): Option {
  return boardOption("the board and its panel; by default, that of the last flash").default(
    undefined,
  );
}
