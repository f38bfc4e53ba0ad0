// Two carts in Link, on a wire that can be slow, noisy or cut.
import { BlockKind, Notice, Report, Side } from "../../sim/tetris/contract.ts";
import { Random } from "../../sim/console/random.ts";
import { Fingers } from "../../sim/tetris/bot/fingers.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { blockOf, Hard } from "../support/game.ts";
import { rows, times } from "../support/shapes.ts";

export const COUNTDOWN_MS = 3000;
/** A position in which the first drop sends four rows. */
export const FOUR_ROWS = `active I 1 7 0; ${rows(["X.........", ...times(4, "XXXXXXXXX.")])}`;

export class Controller {
  readonly cart = loadCart();
  readonly exports = this.cart.exports;
  /** The rows of each attack that left this side, and of each that reached it. */
  sent: number[] = [];
  received: number[] = [];
  private stored: Uint8Array;
  private inputs: number[] = [];
  private fingers?: Fingers;

  constructor(setUp: string) {
    this.cart.start(blockOf("mode link", setUp));
    this.stored = this.cart.save(BlockKind.Stored);
  }

  get notice() {
    return Notice[this.exports.notice()];
  }

  /** From now on the bot plays this side. */
  letBotPlay(tapMs: number) {
    this.fingers = new Fingers(this.cart, tapMs);
  }

  tap(...sequence: number[]) {
    for (const inputs of sequence.flatMap((each) => [each, 0])) this.hold(inputs, 20);
  }

  hold(inputs: number, ms: number) {
    this.inputs.push(...Array(ms).fill(inputs));
  }

  /** Drops every piece where it enters, for as long as any match could last. */
  dropAll() {
    this.fingers = undefined;
    this.tap(...Array(300).fill(Hard));
  }

  cutPower(seed: number) {
    this.inputs = [];
    this.cart.start(this.stored, seed);
  }

  hear(byte: number) {
    const before = this.exports.waitingFor(Side.Player);
    this.exports.receive(byte);
    const rows = this.exports.waitingFor(Side.Player) - before;
    if (rows) this.received.push(rows);
  }

  /** Gives the bytes that it sends after the step. */
  step() {
    const { exports } = this;
    if (!this.inputs.length && this.fingers && !exports.countdownMs()) {
      this.inputs = this.fingers.nextInputs();
    }
    const before = exports.waitingFor(Side.Other);
    const report = exports.step(this.inputs.shift() ?? 0);
    const rows = exports.waitingFor(Side.Other) - before;
    if (rows > 0) this.sent.push(rows);
    if (report & Report.Save) this.stored = this.cart.save(BlockKind.Stored);
    const bytes = [];
    for (let byte; (byte = exports.transmit()) >= 0;) bytes.push(byte);
    return bytes;
  }
}

export class Wire {
  isCut = false;
  private readonly flying: { at: number; bytes: number[] }[] = [];

  /** Of the bytes that are spoilt, half are lost and half arrive as another. */
  constructor(
    private readonly delayMs = 0,
    private readonly spoiltPercent = 0,
    private readonly random = new Random(1),
  ) {}

  carry(now: number, bytes: number[], to: Controller) {
    if (bytes.length && !this.isCut) this.flying.push({ at: now + this.delayMs, bytes });
    if (this.flying[0]?.at !== now) return;
    for (const byte of this.flying.shift()!.bytes) {
      if (this.random.below(100) >= this.spoiltPercent) to.hear(byte);
      else if (this.random.below(2)) to.hear(byte ^ (1 + this.random.below(255)));
    }
  }
}

export class Pair {
  readonly a: Controller;
  readonly b: Controller;
  now = 0;

  constructor(
    setUpA = "seed 1",
    setUpB = "seed 2",
    readonly toB = new Wire(),
    readonly toA = new Wire(),
  ) {
    this.a = new Controller(setUpA);
    this.b = new Controller(setUpB);
  }

  get notices() {
    return [this.a.notice, this.b.notice];
  }

  set isCut(isCut: boolean) {
    this.toA.isCut = this.toB.isCut = isCut;
  }

  wait(ms: number) {
    for (const end = this.now + ms; this.now < end; this.now++) {
      const [fromA, fromB] = [this.a.step(), this.b.step()];
      this.toB.carry(this.now, fromA, this.b);
      this.toA.carry(this.now, fromB, this.a);
    }
    return this;
  }

  until(holds: () => boolean, limitMs = 20_000) {
    for (const end = this.now + limitMs; !holds(); this.wait(10)) {
      if (this.now > end) throw new Error(`gave up waiting, at ${this.notices.join(" and ")}`);
    }
    return this;
  }

  /** Up to the start of play on both sides. */
  connect() {
    const isPlaying = ({ exports }: Controller) => !exports.notice() && exports.playedMs() > 0;
    return this.until(() => isPlaying(this.a) && isPlaying(this.b));
  }
}
