import { DEFAULT_BOARD } from "../../boards/index.ts";
import { readScript } from "../../sim/console/script/read.ts";
import { onBoard, onSimulator } from "../../cli/run/hosts.ts";
import type { Subject } from "../../cli/run/subject.ts";

export const HOSTS = ["sim", "board"] as const;

/** A script as `run` plays it, without compiling the cart again. */
export function play(subject: Subject, on: string, text: string, board = DEFAULT_BOARD) {
  const { dialect } = subject;
  const script = readScript(Buffer.from(text), dialect);
  const cart = dialect.cartFor(script.block);
  const logs: string[] = [];
  const listeners = { onLog: (line: string) => logs.push(line) };
  const played =
    on === "sim"
      ? onSimulator(cart, script, listeners)
      : onBoard(cart, script, { board, image: subject.imageFor(cart, board) }, listeners);
  const picture = structuredClone(played.picture);
  return { ...played, picture, logs, cart, script, text: Buffer.from(played.sent).toString() };
}
