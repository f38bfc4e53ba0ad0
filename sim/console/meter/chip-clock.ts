// When the chip would run each step and each picture, as `play_turn` in firmware/play.c orders them.
import { CYCLES_A_MS } from "../../../compiler/meter/chip-time.ts";
import type { CartHost } from "../host.ts";
import type { Work } from "./chip-meter.ts";
import { LagWatch } from "./lag.ts";

/** What the console adds to each step, as the virtual board counts it, and more for these exports. */
const CYCLES = { step: 390, sticks: 1300, receive: 75 };
/** The chip keeps so many samples of the buttons, for each of a panel's pixels across one of the screen's. */
const QUEUED_SAMPLES = 128;
/** If so many steps wait in two turns in a row, the drawing queue is painted at once. */
const HOPELESS_STEPS = 16;

/** Totals, in cycles of the chip. */
export interface Load {
  /** The game's time. */
  elapsed: number;
  /** All in which the console is at work, and that less its waits for the wire. */
  working: number;
  cpu: number;
  wire: number;
  pictures: number;
}

/** Times are in cycles from now, which is when the latest step was due. */
export class ChipClock {
  readonly load: Load = { elapsed: 0, working: 0, cpu: 0, wire: 0, pictures: 0 };
  readonly lag = new LagWatch();
  /** The cart has asked for one since the last. */
  wantsPicture = false;
  private readonly consoleCycles: number;
  private step = 0;
  private cpuFreeIn = 0;
  /** What the drawing queue holds. It gets the time that the steps leave. */
  private leftToPaint = 0;
  private wasBehind = false;
  /** The chip runs all the steps that are due, and only then draws. */
  private stepsLeftInTurn = 0;
  private lastDraw?: Work;

  constructor(private readonly cart: CartHost) {
    const { sticks, receive } = cart.exports;
    this.consoleCycles =
      CYCLES.step + (sticks ? CYCLES.sticks : 0) + (receive ? CYCLES.receive : 0);
    cart.meter.take();
  }

  /** Whether the chip would call `draw` before its next step. */
  get isDrawDue(): boolean {
    const isPainted = this.leftToPaint <= Math.max(0, CYCLES_A_MS - this.cpuFreeIn);
    return this.wantsPicture && this.stepsLeftInTurn === 0 && isPainted;
  }

  /** Call it after each step, with whether that asked for a picture. */
  addStep(redraw: number): void {
    const { meter } = this.cart;
    this.paint(CYCLES_A_MS - this.cpuFreeIn);
    // With its queue full the chip takes no more samples, and the game's time stands still.
    const latest = QUEUED_SAMPLES * meter.panel.scale * CYCLES_A_MS;
    this.cpuFreeIn = Math.min(Math.max(0, this.cpuFreeIn - CYCLES_A_MS), latest);
    if (this.stepsLeftInTurn-- === 0) this.beginTurn();
    this.step++;
    this.wantsPicture ||= redraw !== 0;
    this.load.elapsed += CYCLES_A_MS;
    const work = meter.take();
    work.total += this.consoleCycles;
    this.add(work);
  }

  /** Call it after a `draw` that was due. */
  addDraw(work: Work = this.cart.meter.take()): void {
    this.paint(Infinity);
    this.wantsPicture = false;
    this.load.pictures++;
    // Steps go on between the slices of a picture.
    this.add(this.cart.exports.drawSlice ? { ...work, total: 0, queued: work.total } : work);
  }

  /** In place of `addDraw`, for a host that draws whenever the cart asks. The latest picture stands for the rest. */
  followDraws(hasDrawn: number): void {
    if (hasDrawn) this.lastDraw = this.cart.meter.take();
    if (this.isDrawDue) this.addDraw(this.lastDraw);
  }

  private beginTurn(): void {
    this.stepsLeftInTurn = Math.floor(this.cpuFreeIn / CYCLES_A_MS);
    const isBehind = this.stepsLeftInTurn >= HOPELESS_STEPS;
    if (isBehind && this.wasBehind) this.paint(Infinity);
    this.wasBehind = isBehind;
  }

  /** Works off the drawing queue, for at most so long. */
  private paint(cycles: number): void {
    const painted = Math.min(this.leftToPaint, Math.max(0, cycles));
    this.leftToPaint -= painted;
    this.cpuFreeIn += painted;
  }

  private add({ total, queued, waiting, wire }: Work): void {
    this.cpuFreeIn += total;
    this.leftToPaint += queued;
    this.load.working += total + queued;
    this.load.cpu += total + queued - waiting;
    this.load.wire += wire;
    this.lag.add(this.step + 1, this.cpuFreeIn / CYCLES_A_MS - 1);
  }
}
