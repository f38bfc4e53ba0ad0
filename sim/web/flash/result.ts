// What the dialog says after a flash. It is plain data, so that it can outlast a reload.
import type { UserError } from "../../../compiler/user-error.ts";
import { ADVICE } from "../../../probe/advice.ts";
import { describeWritten, type Written } from "../../../probe/driver.ts";
import { FlashFailure } from "../../../probe/failure.ts";

export type Line = [tag: "strong" | "p" | "code" | "pre" | "small", text: string];

export interface Result {
  state: "ready" | "busy" | "done" | "failed";
  lines: Line[];
  /** What is on the controller now: the board's name, and its image as it was built. */
  written?: { board: string; image: string };
  /** The source has changed since that was written. */
  isOutdated?: boolean;
}

export const CUT_SHORT: Result = {
  state: "failed",
  lines: [
    ["strong", "The page was reloaded while it flashed."],
    ["p", "The controller may be half written. Flash it again. Its saves are not touched."],
  ],
};

export const SAVED_SINCE: Line = [
  "strong",
  "You have saved a change since. Flash again to write it.",
];

export function describeSuccess(bytes: number, written: Written): Line[] {
  const done = `${bytes.toLocaleString("en")} bytes are written and verified, and the controller has restarted.`;
  return [
    ["strong", "Done."],
    ["p", `${done} ${describeWritten(written)}`],
  ];
}

/** The advice, and under it what the driver saw, since the advice is a guess from that. */
export function describeFailure(error: Error): Line[] {
  const [cause, ...steps] = ADVICE[error instanceof FlashFailure ? error.reason : "unknown"];
  const isCommand = (line: string): boolean => line.startsWith(" ");
  return [
    ["strong", cause],
    ...steps.map((line): Line => [isCommand(line) ? "code" : "p", line.trim()]),
    ["small", `The driver said: ${error.message}`],
  ];
}

/** Why there is no image of the source as last saved. */
export function describeRefusal({ message }: UserError): Line[] {
  const [reason, ...details] = message.split("\n\n");
  const lines: Line[] = [
    ["strong", "Nothing was written."],
    ["p", reason],
  ];
  return details.length ? [...lines, ["pre", details.join("\n\n")]] : lines;
}
