// Plays a script or a capture on one host, for `run` and for `test`.
import { createReadStream } from "node:fs";
import { dirname } from "node:path";
import type { UserError } from "../../compiler/user-error.ts";
import type { CartHost } from "../../sim/console/host.ts";
import { MAX_SCRIPT_BYTES } from "../../sim/console/script/limits.ts";
import { readScript } from "../../sim/console/script/read.ts";
import type { Script } from "../../sim/console/script/replay.ts";
import { concerning } from "../errors.ts";
import { checkBoardCanPlay } from "./board-limits.ts";
import { Checks } from "./checks.ts";
import { onBoard, onSimulator, type Played } from "./hosts.ts";
import { lagNote } from "./lag-note.ts";
import type { HostOptions } from "./options.ts";
import { Pictures, type Recording } from "./pictures.ts";
import { Progress } from "./progress.ts";
import type { Subject } from "./subject.ts";
import { hangInCapture, trapIn, trapInCapture } from "./traps.ts";

export interface PlayOptions extends HostOptions {
  game?: number;
  /** Whether the times of what is sent are wanted. */
  sent?: boolean;
  recording?: Recording;
}

export interface PlayedFile {
  script: Script;
  /** As the script has left it. */
  cart: CartHost;
  played: Played;
  /** The lines that did not come true. */
  failures: string[];
  /** Why the cart stopped, with its source line. */
  stopped?: UserError;
}

export const tellerFor =
  (file: string) =>
  (note: string): void =>
    console.error(`${file}: ${note}`);

export function warnIfTooLarge(subject: Subject, { on, board }: HostOptions): void {
  const tooLarge = on === "sim" && subject.tooLargeFor(board);
  if (tooLarge) console.error(`This runs here, but not on the board.\n${tooLarge}`);
}

/** Notes and the cart's log go to standard error. A file that cannot be played throws a UserError. */
export async function playFile(
  file: string,
  contents: Uint8Array,
  subject: Subject,
  { on, board, game, sent, recording }: PlayOptions,
): Promise<PlayedFile> {
  const { dialect } = subject;
  const script = await concerning(file, () => readScript(contents, dialect, game));
  const tell = tellerFor(file);
  script.notes.forEach(tell);

  const hang = hangInCapture(contents, script, dialect, tell);
  const cart = dialect.cartFor(script.block);
  cart.meter.panel = board.panel;
  const image = on === "board" && subject.imageFor(cart, board);
  if (image) await concerning(file, () => checkBoardCanPlay(script, board, image));
  const pictures = new Pictures(dirname(file), recording);
  const checks = new Checks(script.expectations ?? [], cart.info, pictures);
  const progress = new Progress(script.end);
  const listeners = { progress, checks, wantsTimes: sent, onLog: console.error, onNote: tell };
  const played = await concerning(file, () =>
    image
      ? onBoard(cart, script, { board, image }, listeners)
      : onSimulator(cart, script, listeners),
  );
  progress.finish();
  if (played.lag) tell(lagNote(on, played.lag, script, await subject.profiled(cart)));

  const stopped =
    (await trapInCapture(subject, script, played, tell)) ??
    (await trapIn(played, subject, script)) ??
    hang;
  const failures = played.mismatch ? [played.mismatch] : checks.failures;
  return { script, cart, played, failures, stopped };
}

/** One byte past the limit is enough to refuse a file, even an endless one. */
export function bytesIn(file: string): Promise<Buffer> {
  return concerning(file, async () => {
    const stream = createReadStream(file, { end: MAX_SCRIPT_BYTES, highWaterMark: 1 << 22 });
    return Buffer.concat(await stream.toArray());
  });
}
