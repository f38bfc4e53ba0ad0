import type { Memory } from "./memory.ts";
import type { Noise } from "./noise.ts";
import type { Part } from "./peripheral.ts";
import type { Timeline } from "./timeline.ts";

// The datasheet's longest times.
const ERASE_MS = 40;
const PROGRAM_MS = 0.07;

interface Operation {
  offset: number;
  before: Uint8Array;
  after: Uint8Array;
  doneAt: number;
}

interface State {
  running?: Operation;
  /** Erases and half-word writes begun, over every power cycle. */
  operations: number;
  erases: number;
  /** The value of `operations` at which the power fails. */
  cutAt: number;
  /** Offsets of the pages that no longer change. */
  wornPages: number[];
}

/** The flash memory itself: what erasing and programming do, finished or not. */
export class FlashCells implements Part {
  state: State = { operations: 0, erases: 0, cutAt: Infinity, wornPages: [] };
  onBusy: (isBusy: boolean) => void = () => {};
  onPowerCut = (): void => {};

  constructor(
    private readonly time: Timeline,
    private readonly memory: Memory,
    private readonly noise: Noise,
  ) {}

  get busyUntil(): number {
    return this.state.running?.doneAt ?? 0;
  }

  erase(offset: number): void {
    this.state.erases++;
    const blank = new Uint8Array(this.memory.map.pageBytes).fill(0xff);
    this.begin(this.pageOf(offset), blank, ERASE_MS);
  }

  eraseAll(): void {
    this.state.erases++;
    this.begin(0, new Uint8Array(this.memory.flash.length).fill(0xff), ERASE_MS);
  }

  /** Gives false if the half-word was not erased; only zero may be written over other data. */
  program(offset: number, value: number): boolean {
    const old = this.memory.flash.slice(offset, offset + 2);
    const allowed = value === 0 || old.every((byte) => byte === 0xff);
    // Unicorn stores the value whatever happens, so a refusal too is an operation: it undoes that.
    this.begin(offset, allowed ? Uint8Array.of(value, value >> 8) : old, allowed ? PROGRAM_MS : 0);
    return allowed;
  }

  settle(): void {
    const { running } = this.state;
    if (!running || this.time.now < running.doneAt) return;
    this.memory.flash.set(running.after, running.offset);
    this.state.running = undefined;
    this.onBusy(false);
  }

  /** Leaves each bit that was to change either changed or not. */
  interrupt(): void {
    this.settle();
    if (!this.state.running) return;
    const { offset, before, after } = this.state.running;
    const random = this.noise.draw();
    // Barely begun and nearly done are as likely as half done, and harder to tell from sound data.
    const chanceIn256 = random.pick([1, 32, 128, 224, 255]);
    before.forEach((byte, index) => {
      let changed = 0;
      for (let bit = 0; bit < 8; bit++) changed |= Number(random.below(256) < chanceIn256) << bit;
      this.memory.flash[offset + index] = (byte & ~changed) | (after[index] & changed);
    });
    this.state.running = undefined;
    this.onBusy(false);
  }

  private pageOf(offset: number): number {
    return offset - (offset % this.memory.map.pageBytes);
  }

  private begin(offset: number, wanted: Uint8Array, ms: number): void {
    const { state } = this;
    const before = this.memory.flash.slice(offset, offset + wanted.length);
    const after = state.wornPages.includes(this.pageOf(offset)) ? before : wanted;
    state.running = { offset, before, after, doneAt: this.time.now + ms };
    this.onBusy(true);
    if (++state.operations === state.cutAt) this.onPowerCut();
  }
}
