import type { Board } from "../../boards/board.ts";
import { fitsAroundSaves, savesOffsetOf } from "../../boards/memory.ts";
import { UserError } from "../../compiler/user-error.ts";
import { flashBuiltIn } from "./built-in.ts";
import { flashWith } from "./installed.ts";
import { explain, type Failure } from "./outcome.ts";
import { PROGRAMMERS } from "./programmers.ts";

export type Choice = keyof typeof PROGRAMMERS | "built-in";

/** In the order in which they are tried. The others have met real probes, so they come first. */
export const CHOICES = [...Object.keys(PROGRAMMERS), "built-in"] as Choice[];

/**
 * Writes the image to the board, verifies it and restarts the board, with the first programmer
 * that can. Returns a sentence that says what was done.
 */
export async function flash(
  board: Board,
  image: Uint8Array,
  options: { with?: Choice } = {},
): Promise<string> {
  const limit = savesOffsetOf(board.memory);
  if (!fitsAroundSaves(image, board.memory)) {
    throw new UserError(
      `The image has ${image.length} bytes. More than ${limit} would erase the saves.`,
    );
  }

  const failures: Failure[] = [];
  for (const choice of options.with ? [options.with] : CHOICES) {
    const outcome = await (choice === "built-in"
      ? flashBuiltIn(board, image)
      : flashWith(PROGRAMMERS[choice], board, image));
    if (!outcome) continue;
    if ("cause" in outcome) {
      failures.push(outcome);
    } else {
      const done = `wrote and verified ${image.length} bytes, and restarted the ${board.name}.`;
      return [outcome.programmer, done, outcome.remark].join(" ").trimEnd();
    }
  }
  if (failures.length > 0) throw new UserError(explain(failures));
  const { name, command, install } = PROGRAMMERS[options.with as keyof typeof PROGRAMMERS];
  throw new UserError(
    `${name} is not installed: ${command} was not found.\n${install}\nOr leave out --with: the built-in driver needs nothing installed.`,
  );
}
