// A script's `at` lines.
import { type Input, STICK_RANGE } from "../../../assembly/console/contract.ts";
import type { CartHost } from "../host.ts";
import { INPUTS, nameOf } from "../names.ts";
import { readExpected } from "./expect.ts";
import { MAX_STEPS } from "./limits.ts";
import type { Expectation, InputChange, ReplayEvent, Sticks } from "./replay.ts";
import { readBytes } from "./serial.ts";
import type { Words } from "./words.ts";

const VERBS = new Map(
  ["press", "release", "sticks", "receive", "expect", "end"].map((verb) => [verb, verb]),
);
export const AXES: readonly string[] = ["x1", "y1", "x2", "y2"];

export class Timeline {
  readonly changes: InputChange[] = [];
  readonly events: ReplayEvent[] = [];
  readonly expectations: Expectation[] = [];
  /** The step of the last event. */
  end = 0;
  readonly firstUses = new Map<string, number>();
  /** A note on the first event that changes nothing, which is often a forgotten release. */
  firstNeedless?: string;

  private time = 0;
  private endLine?: number;
  private down = 0;
  private namedInStep = 0;
  private everNamed = 0;
  private sticks: Sticks = [0, 0, 0, 0];
  private sticksBeforeStep = this.sticks;

  /** `cart` is asked what can be expected of it. */
  constructor(private readonly cart: CartHost) {}

  get hasEnded(): boolean {
    return this.endLine !== undefined;
  }

  read(words: Words): void {
    const time = words.integer("a time in ms", 0, MAX_STEPS);
    const checksTheEnd = time === this.time && words.next?.toLowerCase() === "expect";
    if (this.endLine && !checksTheEnd) {
      words.fail(`the script already ended on line ${this.endLine}`);
    }
    if (time < this.time) words.fail(`time goes backwards, from ${this.time} to ${time}`);
    this.time = time;

    const step = Math.max(time, 1);
    if (step !== this.end) [this.namedInStep, this.sticksBeforeStep] = [0, this.sticks];
    this.end = step;

    const verb = words.oneOf("an event", VERBS);
    if (verb === "end") this.endLine = words.line;
    else if (verb === "expect") this.expect(words);
    else if (verb === "sticks") this.moveSticks(words);
    else if (verb === "receive") (this.arrival().bytes ??= []).push(...readBytes(words));
    else this.change(words, words.oneOf("an input", INPUTS), verb === "press");
  }

  /** Without an `at` of its own, the line has the time of the one before. */
  expect(words: Words): void {
    this.end ||= 1;
    this.expectations.push({ ...readExpected(words, this.cart), line: words.line, at: this.end });
  }

  /** One for a step, so that the order of its lines makes no difference, as on the chip. */
  private arrival(): ReplayEvent {
    if (this.events.at(-1)?.at !== this.end) this.events.push({ at: this.end });
    return this.events.at(-1)!;
  }

  /** The cart is told only where they are at the step, and only if that is a move. */
  private moveSticks(words: Words): void {
    this.sticks = AXES.map((axis) => {
      const value = words.integer(axis, -STICK_RANGE, STICK_RANGE);
      if (value && !this.firstUses.has(axis)) this.firstUses.set(axis, words.line);
      return value;
    }) as Sticks;
    const hasMoved = this.sticks.some((value, axis) => value !== this.sticksBeforeStep[axis]);
    this.arrival().sticks = hasMoved ? this.sticks : undefined;
  }

  private change(words: Words, input: Input, press: boolean): void {
    const name = (): string => nameOf(INPUTS, input);
    if (input & ~this.everNamed) this.firstUses.set(name(), words.line);
    this.everNamed |= input;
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
