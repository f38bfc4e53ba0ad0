// A script's `at` lines.
import { type Input, PIN_MASK, STICK_RANGE } from "../../../assembly/console/contract.ts";
import { INPUTS, nameOf } from "../names.ts";
import { MAX_STEPS } from "./limits.ts";
import type { InputChange, ReplayEvent, Sticks } from "./replay.ts";
import { readBytes } from "./serial.ts";
import type { Words } from "./words.ts";

const VERBS = new Map(["press", "release", "sticks", "receive", "end"].map((verb) => [verb, verb]));

export class Timeline {
  readonly changes: InputChange[] = [];
  readonly events: ReplayEvent[] = [];
  /** The step of the last event. */
  end = 0;
  firstDirectAction?: { line: number; name: string };
  /** A note on the first event that changes nothing, which is often a forgotten release. */
  firstNeedless?: string;

  private time = 0;
  private endLine?: number;
  private down = 0;
  private namedInStep = 0;

  get hasEnded(): boolean {
    return this.endLine !== undefined;
  }

  read(words: Words): void {
    if (this.endLine) words.fail(`the script already ended on line ${this.endLine}`);
    const time = words.integer("a time in ms", 0, MAX_STEPS);
    if (time < this.time) words.fail(`time goes backwards, from ${this.time} to ${time}`);
    this.time = time;

    const step = Math.max(time, 1);
    if (step !== this.end) this.namedInStep = 0;
    this.end = step;

    const verb = words.oneOf("an event", VERBS);
    if (verb === "end") this.endLine = words.line;
    else if (verb === "sticks") this.events.push({ at: step, sticks: readSticks(words) });
    else if (verb === "receive") this.events.push({ at: step, bytes: readBytes(words) });
    else this.change(words, words.oneOf("an input", INPUTS), verb === "press");
  }

  private change(words: Words, input: Input, press: boolean): void {
    const name = (): string => nameOf(INPUTS, input);
    if (input & ~PIN_MASK) this.firstDirectAction ??= { line: words.line, name: name() };
    const wasDown = Boolean(this.down & input);
    if (this.namedInStep & input && wasDown !== press) {
      words.fail(`${name()} is both pressed and released in step ${this.end}`);
    }
    this.namedInStep |= input;
    if (wasDown === press) {
      const level = press ? "pressed" : "released";
      this.firstNeedless ??= `line ${words.line}: ${name()} is ${level} already, so this does nothing`;
      return;
    }

    if (this.changes.at(-1)?.at === this.end) this.changes.pop();
    this.down ^= input;
    this.changes.push({ at: this.end, inputs: this.down });
  }
}

function readSticks(words: Words): Sticks {
  const axis = (name: string): number => words.integer(name, -STICK_RANGE, STICK_RANGE);
  return [axis("x1"), axis("y1"), axis("x2"), axis("y2")];
}
