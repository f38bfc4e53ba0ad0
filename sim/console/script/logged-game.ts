// One game of a capture, put together from its frames. docs/internals/log-format.md has the formats.
import type { Frame } from "./frames.ts";
import { bytesOfHex } from "./hex.ts";
import { MAX_STEPS } from "./limits.ts";
import type { InputChange, LoggedScore, ReplayEvent, Sticks } from "./replay.ts";
import { quote } from "./words.ts";

/** What follows the step, in each kind of frame that has one. */
const TIMED: Record<string, RegExp> = {
  K: /^(\d+) ([0-9A-F]{2,8})$/i,
  S: /^(\d+) (-?\d+)$/,
  J: /^(\d+) ([0-9A-F]{8})$/i,
  R: /^(\d+) ((?:[0-9A-F]{2})+)$/i,
  T: /^(\d+) (.*)$/,
};
/** The digits of a full B frame, of which there are two sizes. */
const FULL_BLOCK_FRAMES = [64, 128];

export const isTimed = (kind: string): boolean => kind in TIMED;

export class LoggedGame {
  hex = "";
  /** Whether the next frame could still be part of the starting block. */
  isInBlock = true;
  readonly changes: InputChange[] = [];
  readonly events: ReplayEvent[] = [];
  readonly scores: LoggedScore[] = [];
  end = 0;
  /** Why it cannot be replayed. */
  flaw?: { line: number; cause: string };
  /** Where lines may have been lost after its last good one. No count can show that. */
  damagedEnd?: number;

  /** `header` is the words of its G frame, unless that was lost. */
  constructor(
    readonly line: number,
    readonly header?: readonly string[],
  ) {}

  spoil(line: number, cause: string): void {
    this.flaw ??= { line, cause };
  }

  addBlock({ text }: Frame): void {
    this.hex += text;
    this.isInBlock = FULL_BLOCK_FRAMES.includes(text.length);
  }

  addTimed({ line, kind, text }: Frame): void {
    this.isInBlock = false;
    const [, time, value] = TIMED[kind].exec(text) ?? [];
    const at = Number(time);
    const earliest = kind === "K" ? (this.changes.at(-1)?.at ?? 0) + 1 : kind === "T" ? 0 : 1;
    if (!(at >= Math.max(this.end, earliest))) {
      return this.spoil(line, `${quote(text)} is malformed or out of order`);
    }
    if (at > MAX_STEPS) return this.spoil(line, `a replay lasts at most ${MAX_STEPS} ms`);

    if (kind === "K") this.changes.push({ at, inputs: parseInt(value, 16) });
    if (kind === "R") this.events.push({ at, bytes: [...bytesOfHex(value)] });
    if (kind === "J") {
      this.events.push({ at, sticks: [...new Int8Array(bytesOfHex(value))] as Sticks });
    }
    // The board writes a negative score without its sign, as 32 bits.
    if (kind === "S") this.scores.push({ line, at, score: Number(value) | 0 });
    this.end = at;
  }
}
