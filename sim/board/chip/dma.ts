import { Violation } from "../violation.ts";
import type { Memory } from "./memory.ts";
import { Peripheral, type Register } from "./peripheral.ts";
import type { Rcc } from "./rcc.ts";
import { BASE, DMA, OFFSETS, RCC } from "./registers.ts";
import type { Timeline } from "./timeline.ts";
import type { Line, Transmitter } from "./transmitter.ts";

const FAST_BYTE_MS = 0.01;

interface State {
  ccr: number;
  left: number;
  count: number;
  cpar: number;
  cmar: number;
  startedAt: number;
  byteMs: number;
  /** What the source held when the transfer began. */
  promised: Uint8Array;
}

/** A channel of DMA1, feeding bytes from memory to the one peripheral that it serves. */
export class DmaChannel extends Peripheral<State> {
  readonly base: number;
  readonly offsets = OFFSETS.DMA_Channel;
  override readonly clock = ["ahbenr", RCC.AHBENR_DMA1EN] as const;
  readonly registers: Record<keyof typeof OFFSETS.DMA_Channel, Register> = {
    CCR: {
      modelled: DMA.CCR_EN | DMA.CCR_DIR | DMA.CCR_MINC,
      read: () => this.state.ccr,
      write: (value) => this.control(value),
    },
    CNDTR: {
      modelled: 0xffff,
      read: () => this.countShown(),
      write: (value) => this.prepare("left", value),
    },
    CPAR: { write: (value) => this.prepare("cpar", value) },
    CMAR: { write: (value) => this.prepare("cmar", value) },
  };

  constructor(
    readonly name: "DMA1_Channel3" | "DMA1_Channel4",
    private readonly target: Transmitter<Line>,
    private readonly time: Timeline,
    private readonly rcc: Rcc,
    private readonly memory: Memory,
  ) {
    super();
    this.base = BASE[name];
  }

  afterReset(): State {
    return {
      ccr: 0,
      left: 0,
      count: 0,
      cpar: 0,
      cmar: 0,
      startedAt: 0,
      byteMs: 0,
      promised: new Uint8Array(),
    };
  }

  get isActive(): boolean {
    return this.state.left > 0 && (this.state.ccr & DMA.CCR_EN) !== 0;
  }

  /** When the last byte is read from memory. */
  get due(): number {
    if (!this.isActive) return Infinity;
    const { left, byteMs } = this.state;
    return left === 1 ? this.target.emptyAt : this.target.idleAt + (left - 2) * byteMs;
  }

  /** Moves the bytes whose time has come. */
  settle(): void {
    const { state, target } = this;
    if (!this.isActive) return;
    const { now } = this.time;
    if (target.emptyAt > now) return;
    const { promised, startedAt, byteMs } = state;
    const source = this.memory.at(state.cmar, promised.length);
    for (; state.left > 0 && target.emptyAt <= now; state.left--) {
      const index = state.ccr & DMA.CCR_MINC ? promised.length - state.left : 0;
      if (source[index] !== promised[index]) {
        throw new Violation(`The source of ${this.name} changed while in flight`);
      }
      target.load(promised[index], Math.max(startedAt, target.emptyAt), byteMs);
    }
  }

  // A count that fell with every fast byte would keep the loop that polls it from being skipped,
  // so it stands still until it is zero. Firmware can only think that more is left than there is.
  private countShown(): number {
    const { left, count, byteMs } = this.state;
    if (!this.isActive) return left;
    const isFast = byteMs < FAST_BYTE_MS;
    this.time.reached(isFast ? this.due : this.target.emptyAt);
    return isFast ? count : left;
  }

  private prepare(name: "left" | "cpar" | "cmar", value: number): void {
    if (this.state.ccr & DMA.CCR_EN) throw new Violation(`${this.name} is set up while enabled`);
    this.state[name] = value;
  }

  private control(value: number): void {
    const { state, target } = this;
    if (this.isActive) throw new Violation(`${this.name} is stopped or changed while in flight`);
    state.ccr = value;
    if (!this.isActive) return;
    if (!(value & DMA.CCR_DIR) || state.cpar !== target.base + target.offsets.DR) {
      throw new Violation(`${this.name} can only write to ${target.name}_DR`);
    }
    if (!target.wantsDma || !this.rcc.isClocked(target)) {
      throw new Violation(`${this.name} starts, but ${target.name} makes no DMA requests`);
    }
    target.checkSetUp();
    state.promised = this.memory.at(state.cmar, value & DMA.CCR_MINC ? state.left : 1).slice();
    state.count = state.left;
    state.startedAt = this.time.now;
    state.byteMs = target.byteMs;
    this.settle();
  }
}
