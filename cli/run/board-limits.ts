// What a script may ask of the simulator, but not of a board.
import { BUTTON_MASK, Input, PIN_MASK } from "../../assembly/console/contract.ts";
import type { Board } from "../../boards/board.ts";
import type { Image } from "../../sim/board/virtual-board.ts";
import { INPUTS } from "../../sim/console/names.ts";
import { MAX_BOARD_STEPS } from "../../sim/console/script/limits.ts";
import type { Script } from "../../sim/console/script/replay.ts";
import { AXES } from "../../sim/console/script/timeline.ts";
import { ScriptError } from "../../sim/console/script/words.ts";
import { UserError } from "../../compiler/user-error.ts";

export function checkBoardCanPlay(
  { firstUses = new Map(), events = [], end }: Script,
  board: Board,
  image: Image,
): void {
  const limits = [Input.LimitLeft, Input.LimitRight].slice(0, board.limitSwitches?.length ?? 0);
  const axes = AXES.slice(0, board.joystickAxes?.length ?? 0);
  for (const [name, line] of firstUses) {
    const input: number = INPUTS.get(name) ?? 0;
    if (input & BUTTON_MASK || limits.includes(input) || axes.includes(name)) continue;
    const cause =
      input & ~PIN_MASK
        ? `"${name}" is a direct action, and the board has only button1 to button8 and the limit switches`
        : `${board.name} has no pin for "${name}"`;
    throw new ScriptError(line, `${cause}; use --on sim`);
  }
  // A cart without `receive` has no ring.
  const room = image.symbols.has("ring") ? image.symbols.get("ring").size - 1 : Infinity;
  const flood = events.find(({ bytes = [] }) => bytes.length > room);
  if (flood) {
    throw new UserError(
      `${flood.bytes!.length} bytes are received at ${flood.at} ms, but the board keeps only ` +
        `${room} between two steps; spread them over several`,
    );
  }
  if (end > MAX_BOARD_STEPS) {
    throw new UserError(`the virtual board plays at most ${MAX_BOARD_STEPS} ms; use --on sim`);
  }
}
