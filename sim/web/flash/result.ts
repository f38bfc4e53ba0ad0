import { ADVICE } from "../../../probe/advice.ts";
import { FlashFailure } from "../../../probe/failure.ts";
import { make } from "../ui/dom.ts";

/** The advice, and under it what the driver saw, since the advice is a guess from that. */
export function describeFailure(error: Error): HTMLElement[] {
  const [cause, ...steps] = ADVICE[error instanceof FlashFailure ? error.reason : "unknown"];
  const isCommand = (line: string): boolean => line.startsWith(" ");
  return [
    make("strong", {}, cause),
    ...steps.map((line) => make(isCommand(line) ? "code" : "p", {}, line.trim())),
    make("small", {}, `The driver said: ${error.message}`),
  ];
}
