import { BOARDS } from "../../boards/index.ts";
import { consolePart } from "./console.ts";
import { INTERPRETER_PART } from "./interpreter.ts";
import type { Part } from "./part.ts";
import { RECORDER_PART } from "./recorder.ts";

/** Everything in prebuilt/, in the order in which it is built. */
export const PARTS: readonly Part[] = [RECORDER_PART, INTERPRETER_PART, ...BOARDS.map(consolePart)];
