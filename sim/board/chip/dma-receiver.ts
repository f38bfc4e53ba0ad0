import { Violation } from "../violation.ts";
import type { Memory } from "./memory.ts";
import { Peripheral, type Register } from "./peripheral.ts";
import { BASE, DMA, OFFSETS, RCC } from "./registers.ts";

interface State {
  ccr: number;
  count: number;
  left: number;
  cpar: number;
  cmar: number;
}

/** Channel 5 of DMA1, putting the bytes that USART1 receives into RAM. */
export class DmaReceiver extends Peripheral<State> {
  readonly name = "DMA1_Channel5";
  readonly base = BASE.DMA1_Channel5;
  readonly offsets = OFFSETS.DMA_Channel;
  override readonly clock = ["ahbenr", RCC.AHBENR_DMA1EN] as const;
  onStart = (): void => {};
  readonly registers: Record<keyof typeof OFFSETS.DMA_Channel, Register> = {
    CCR: {
      modelled: DMA.CCR_EN | DMA.CCR_CIRC | DMA.CCR_MINC,
      read: () => this.state.ccr,
      write: (value) => this.control(value),
    },
    CNDTR: {
      modelled: 0xffff,
      read: () => this.state.left,
      write: (value) => this.prepare({ count: value, left: value }),
    },
    CPAR: { write: (cpar) => this.prepare({ cpar }) },
    CMAR: { write: (cmar) => this.prepare({ cmar }) },
  };

  constructor(private readonly memory: Memory) {
    super();
  }

  afterReset(): State {
    return { ccr: 0, count: 0, left: 0, cpar: 0, cmar: 0 };
  }

  /** Gives false if the channel is off or has had its count. */
  take(byte: number): boolean {
    const { state } = this;
    if (!(state.ccr & DMA.CCR_EN) || state.left === 0) return false;
    const index = state.ccr & DMA.CCR_MINC ? state.count - state.left : 0;
    this.memory.at(state.cmar + index, 1)[0] = byte;
    if (--state.left === 0 && state.ccr & DMA.CCR_CIRC) state.left = state.count;
    return true;
  }

  private prepare(values: Partial<State>): void {
    if (this.state.ccr & DMA.CCR_EN) throw new Violation(`${this.name} is set up while enabled`);
    Object.assign(this.state, values);
  }

  private control(value: number): void {
    const { memory, state } = this;
    state.ccr = value;
    if (!(value & DMA.CCR_EN)) return;
    if (state.cpar !== BASE.USART1 + OFFSETS.USART.DR || state.cmar < memory.map.ramStart) {
      throw new Violation(`${this.name} can only copy from USART1_DR to RAM`);
    }
    memory.at(state.cmar, value & DMA.CCR_MINC ? state.count : 1);
    this.onStart();
  }
}
