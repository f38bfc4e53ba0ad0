import { Peripheral, type Register } from "./peripheral.ts";
import { BASE, OFFSETS, SysTick } from "./registers.ts";
import type { Timeline } from "./timeline.ts";

const SETTINGS = SysTick.CTRL_ENABLE | SysTick.CTRL_TICKINT | SysTick.CTRL_CLKSOURCE;
const SLOW_CLOCK_DIVIDER = 8;

interface State {
  ctrl: number;
  load: number;
  /** When the counter next reaches zero. */
  wrapsAt: number;
  hasWrapped: boolean;
  isPending: boolean;
}

export class SysTickTimer extends Peripheral<State> {
  readonly name = "SysTick";
  readonly base = BASE.SysTick;
  readonly offsets = OFFSETS.SysTick;
  onInterrupt = (): void => {};
  /** An interrupt fell due while the one before was still waiting. */
  onMissed = (): void => {};
  readonly registers: Record<keyof typeof OFFSETS.SysTick, Register> = {
    CTRL: {
      modelled: SETTINGS | SysTick.CTRL_COUNTFLAG,
      read: () => {
        const { state, time } = this;
        time.reached(state.wrapsAt);
        if (!state.hasWrapped) return state.ctrl;
        state.hasWrapped = false;
        time.changed();
        return state.ctrl | SysTick.CTRL_COUNTFLAG;
      },
      write: (value) => {
        const changed = this.state.ctrl ^ value;
        this.state.ctrl = value & SETTINGS;
        if (changed & (SysTick.CTRL_ENABLE | SysTick.CTRL_CLKSOURCE)) this.restart();
      },
    },
    LOAD: {
      modelled: SysTick.LOAD_RELOAD,
      read: () => this.state.load,
      write: (value) => (this.state.load = value),
    },
    VAL: {
      write: () => {
        this.state.hasWrapped = false;
        this.restart();
      },
    },
  };

  constructor(private readonly time: Timeline) {
    super();
  }

  afterReset(): State {
    return { ctrl: 0, load: 0, wrapsAt: Infinity, hasWrapped: false, isPending: false };
  }

  /** When it next interrupts. */
  get due(): number {
    return this.state.ctrl & SysTick.CTRL_TICKINT ? this.state.wrapsAt : Infinity;
  }

  settle(): void {
    const { state, time } = this;
    const { now } = time;
    for (; state.wrapsAt <= now; state.wrapsAt += this.periodMs) {
      state.hasWrapped = true;
      if (!(state.ctrl & SysTick.CTRL_TICKINT)) continue;
      if (state.isPending) this.onMissed();
      else this.onInterrupt();
      state.isPending = true;
    }
  }

  clockChangesTo(hz: number): void {
    const { now, hz: oldHz } = this.time;
    this.state.wrapsAt = now + ((this.state.wrapsAt - now) * oldHz) / hz;
  }

  private get periodMs(): number {
    const { ctrl, load } = this.state;
    if (!(ctrl & SysTick.CTRL_ENABLE) || load === 0) return Infinity;
    const divider = ctrl & SysTick.CTRL_CLKSOURCE ? 1 : SLOW_CLOCK_DIVIDER;
    return (1000 * (load + 1) * divider) / this.time.hz;
  }

  private restart(): void {
    this.state.wrapsAt = this.time.now + this.periodMs;
  }
}
