import { UserError } from "../../compiler/user-error.ts";
import { notesAfter } from "../../sim/console/script/read.ts";
import { concerning } from "../errors.ts";
import { writePng } from "../png.ts";
import { bytesIn, playFile, type PlayOptions, tellerFor, warnIfTooLarge } from "./play-file.ts";
import { messageJson, messageLine, messagesOf } from "./sent.ts";
import { Subject } from "./subject.ts";

export interface RunOptions extends PlayOptions {
  json?: boolean;
  png?: string;
}

/** `rdc-tetris run`. Only the result goes to standard output. */
export async function runScript(file: string, options: RunOptions): Promise<void> {
  const { board, png } = options;
  const bytes = await bytesIn(file);
  const subject = await Subject.of(options.cart, options.modes, board.memory);
  warnIfTooLarge(subject, options);
  const { script, cart, played, failures, stopped } = await playFile(file, bytes, subject, options);
  if (png !== undefined) await concerning(png, () => writePng(png, played.picture));

  const tell = tellerFor(file);
  const messages = options.sent ? messagesOf(played) : undefined;
  // Also before a trap, since what led up to it is of most interest.
  if (!options.json) messages?.forEach((message) => console.log(messageLine(message)));
  if (stopped) {
    if (script.expectations) failures.forEach(tell);
    throw stopped;
  }
  notesAfter(script, subject.dialect).forEach(tell);
  const { json, summary } = subject.dialect.outcomeOf(cart, played.sent);
  const result = { ...json, messages: messages?.map(messageJson) };
  console.log(options.json ? JSON.stringify(result) : summary);
  if (failures.length) throw new UserError(failures.map((it) => `${file}: ${it}`).join("\n"));
}
