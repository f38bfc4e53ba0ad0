import { createReadStream } from "node:fs";
import type { Board } from "../../boards/board.ts";
import { MAX_SCRIPT_BYTES } from "../../sim/console/script/limits.ts";
import { notesAfter, readScript } from "../../sim/console/script/read.ts";
import { UserError } from "../../compiler/user-error.ts";
import type { CartChoice } from "../carts.ts";
import { concerning } from "../errors.ts";
import { writePng } from "../png.ts";
import { checkBoardCanPlay } from "./board-limits.ts";
import { onBoard, onSimulator } from "./hosts.ts";
import { Progress } from "./progress.ts";
import { Subject } from "./subject.ts";
import { hangInCapture, trapIn, trapInCapture } from "./traps.ts";

export interface RunOptions extends CartChoice {
  on: "sim" | "board";
  board: Board;
  game?: number;
  json?: boolean;
  png?: string;
}

/** `rdc-tetris run`. Only the result goes to standard output. */
export async function runScript(file: string, options: RunOptions): Promise<void> {
  const { board, png } = options;
  const bytes = await concerning(file, () => bytesIn(file));
  const subject = await Subject.of(options.cart, options.modes, board.memory);
  const { dialect } = subject;
  const script = await concerning(file, () => readScript(bytes, dialect, options.game));
  const tell = (note: string): void => console.error(`${file}: ${note}`);
  script.notes.forEach(tell);

  const hang = hangInCapture(bytes, script, dialect, tell);
  const cart = dialect.cartFor(script.block);
  const image = options.on === "board" && subject.imageFor(cart, board);
  if (image) await concerning(file, () => checkBoardCanPlay(script, board, image));
  const tooLarge = !image && subject.tooLargeFor(board);
  if (tooLarge) console.error(`This runs here, but not on the board.\n${tooLarge}`);
  const listeners = { progress: new Progress(script.end), onLog: console.error, onNote: tell };
  const played = image
    ? onBoard(cart, script, { board, image }, listeners)
    : onSimulator(cart, script, listeners);
  listeners.progress.finish();
  if (png !== undefined) await concerning(png, () => writePng(png, played.picture));

  const stopped =
    (await trapInCapture(subject, script, played, tell)) ??
    (await trapIn(played, subject, script)) ??
    hang;
  if (stopped) throw stopped;
  notesAfter(script, dialect).forEach(tell);
  const { json, summary } = dialect.outcomeOf(cart, played.sent);
  console.log(options.json ? JSON.stringify(json) : summary);
  if (played.mismatch) throw new UserError(`${file}: ${played.mismatch}`);
}

/** One byte past the limit is enough to refuse a file, even an endless one. */
async function bytesIn(file: string): Promise<Buffer> {
  const stream = createReadStream(file, { end: MAX_SCRIPT_BYTES, highWaterMark: 1 << 22 });
  return Buffer.concat(await stream.toArray());
}
