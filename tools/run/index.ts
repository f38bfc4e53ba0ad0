import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import type { Board } from "../../boards/board.ts";
import { playOnBoard } from "../../sim/board/play.ts";
import type { Cart } from "../../sim/cart.ts";
import type { Picture } from "../../sim/console/picture.ts";
import { Playback } from "../../sim/console/playback.ts";
import { MAX_BOARD_STEPS, MAX_SCRIPT_BYTES } from "../../sim/console/script/limits.ts";
import { notesAfter, readScript } from "../../sim/console/script/read.ts";
import type { Script } from "../../sim/console/script/replay.ts";
import { UserError } from "../../sim/console/user-error.ts";
import { loadDialect } from "../load-cart.ts";
import { concerning } from "../main.ts";
import { writePng } from "../png.ts";
import { Progress } from "./progress.ts";

export interface RunOptions {
  on: "sim" | "board";
  board: Board;
  game?: number;
  json?: boolean;
  png?: string;
}

const STEPS_BETWEEN_REPORTS = 100_000;

/** `rdc-tetris run`. Only the result goes to standard output. */
export async function runScript(file: string, options: RunOptions): Promise<void> {
  const dialect = loadDialect();
  const script = await concerning(file, async () => {
    // One byte past the limit is enough to refuse a file, even an endless one.
    const bytes = await buffer(createReadStream(file, { end: MAX_SCRIPT_BYTES }));
    const read = readScript(bytes, dialect, options.game);
    if (options.on === "board") checkBoardCanPlay(read);
    return read;
  });
  for (const note of script.notes) console.error(`${file}: ${note}`);

  const cart = dialect.cartFor(script.block);
  const progress = new Progress(script.end);
  const picture =
    options.on === "board"
      ? runOnBoard(cart, script, options.board, progress)
      : runOnSimulator(cart, script, progress);
  progress.finish();

  const { notes, mismatch } = notesAfter(script, dialect);
  for (const note of notes) console.error(`${file}: ${note}`);
  const { json, summary } = dialect.outcomeOf(cart);
  console.log(options.json ? JSON.stringify(json) : summary);
  const { png } = options;
  if (png !== undefined) await concerning(png, () => writePng(png, picture));
  if (mismatch) throw new UserError(`${file}: ${mismatch}`);
}

function checkBoardCanPlay({ firstDirectAction, end }: Script): void {
  if (firstDirectAction) {
    const { line, name } = firstDirectAction;
    throw new UserError(
      `line ${line}: "${name}" is a direct action, and the board has only button1 to button8; use --on sim`,
    );
  }
  if (end > MAX_BOARD_STEPS) {
    throw new UserError(`the virtual board plays at most ${MAX_BOARD_STEPS} ms; use --on sim`);
  }
}

function runOnSimulator(cart: Cart, script: Script, progress: Progress): Picture {
  const playback = new Playback(cart, script);
  while (playback.step < script.end) {
    playback.runTo(playback.step + STEPS_BETWEEN_REPORTS);
    progress.reached(playback.step);
  }
  cart.exports.draw();
  return cart.screen.picture;
}

/** Leaves the chip's memory in the cart, whose queries then read the result from it. */
function runOnBoard(cart: Cart, script: Script, board: Board, progress: Progress): Picture {
  const { memory, picture } = playOnBoard(board, script, {
    onProgress: (step) => progress.reached(step),
  });
  cart.restore(memory);
  return picture;
}
