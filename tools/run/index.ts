import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import type { Board } from "../../boards/board.ts";
import { MAX_BOARD_STEPS, MAX_SCRIPT_BYTES } from "../../sim/console/script/limits.ts";
import { notesAfter, readScript } from "../../sim/console/script/read.ts";
import type { Script } from "../../sim/console/script/replay.ts";
import { CartTrap } from "../../sim/console/trap.ts";
import { UserError } from "../../sim/console/user-error.ts";
import { concerning } from "../main.ts";
import { writePng } from "../png.ts";
import { onBoard, onSimulator, type Played } from "./hosts.ts";
import { Progress } from "./progress.ts";
import { Subject } from "./subject.ts";

export interface RunOptions {
  on: "sim" | "board";
  board: Board;
  /** A cart's folder. */
  cart?: string;
  game?: number;
  json?: boolean;
  png?: string;
}

/** `rdc-tetris run`. Only the result goes to standard output. */
export async function runScript(file: string, options: RunOptions): Promise<void> {
  const { board, png } = options;
  // One byte past the limit is enough to refuse a file, even an endless one.
  const read = (): Promise<Buffer> => buffer(createReadStream(file, { end: MAX_SCRIPT_BYTES }));
  const bytes = await concerning(file, read);
  const subject = await Subject.of(options.cart);
  const { dialect } = subject;
  const script = await concerning(file, () => {
    const found = readScript(bytes, dialect, options.game);
    if (options.on === "board") checkBoardCanPlay(found);
    return found;
  });
  const tell = (note: string): void => console.error(`${file}: ${note}`);
  script.notes.forEach(tell);

  const cart = dialect.cartFor(script.block);
  const listeners = { progress: new Progress(script.end), onLog: console.error };
  const played =
    options.on === "board"
      ? onBoard(cart, script, { board, image: subject.imageFor(cart, board) }, listeners)
      : onSimulator(cart, script, listeners);
  listeners.progress.finish();
  if (png !== undefined) await concerning(png, () => writePng(png, played.picture));

  const stopped =
    (await trapInCapture(subject, script, played, tell)) ?? (await trapIn(played, subject, script));
  if (stopped) throw stopped;
  const { notes, mismatch } = notesAfter(script, dialect);
  notes.forEach(tell);
  const { json, summary } = dialect.outcomeOf(cart, played.sent);
  console.log(options.json ? JSON.stringify(json) : summary);
  if (mismatch) throw new UserError(`${file}: ${mismatch}`);
}

function checkBoardCanPlay({ firstDirectAction, end }: Script): void {
  if (firstDirectAction) {
    const { line, name } = firstDirectAction;
    throw new UserError(
      `line ${line}: "${name}" is a direct action, and the board has only button1 to button8 and the limit switches; use --on sim`,
    );
  }
  if (end > MAX_BOARD_STEPS) {
    throw new UserError(`the virtual board plays at most ${MAX_BOARD_STEPS} ms; use --on sim`);
  }
}

/** Gives the trap that ended the capture's game, and tells of those in its other games. */
async function trapInCapture(
  subject: Subject,
  { traps = [] }: Script,
  { stopped }: Played,
  tell: (note: string) => void,
): Promise<UserError | undefined> {
  let ending: UserError | undefined;
  for (const logged of traps) {
    const trap = await subject.traced(logged);
    const where = `line ${logged.line}: the cart stopped in step ${logged.step}`;
    if (!trap) tell(`${where}, but it was another build or another cart, so its line is unknown`);
    else if (!logged.endsIt) tell(`${where}, at ${trap.message}`);
    if (logged.endsIt)
      ending ??= trap ?? (stopped ? undefined : new CartTrap(logged.cause ?? "", []));
  }
  return ending;
}

/** A hang, or a cart that has the log off, leaves no place in the log. The simulator finds it. */
async function trapIn(
  { stopped, logged }: Played,
  subject: Subject,
  script: Script,
): Promise<UserError | undefined> {
  if (!stopped || stopped instanceof CartTrap) return stopped;
  const traced = logged && (await subject.traced(logged));
  if (traced) return traced;
  const again = onSimulator(subject.dialect.cartFor(script.block), script).stopped;
  return again instanceof CartTrap ? again : new UserError(stopped.message);
}
