import { hex } from "../../../compiler/link/symbols.ts";
import { Violation } from "../violation.ts";
import { Peripheral, type Register } from "./peripheral.ts";
import { BASE, OFFSETS } from "./registers.ts";
import type { Timeline } from "./timeline.ts";

const KEY_START = 0xcccc;
const KEY_RELOAD = 0xaaaa;
const KEY_UNLOCK = 0x5555;
const MAX_RELOAD = 0xfff;
const MAX_DIVIDER = 256;

interface State {
  isUnlocked: boolean;
  prescaler: number;
  reload: number;
  expiresAt: number;
}

/** The independent watchdog. New settings count from the next reload. */
export class Watchdog extends Peripheral<State> {
  readonly name = "IWDG";
  readonly base = BASE.IWDG;
  readonly offsets = OFFSETS.IWDG;
  override readonly takesHalfWords = true;
  readonly registers: Record<keyof typeof OFFSETS.IWDG, Register> = {
    KR: { repeatable: true, write: (key) => this.takeKey(key) },
    PR: { modelled: 7, write: (value) => this.set("prescaler", value) },
    RLR: { modelled: MAX_RELOAD, write: (value) => this.set("reload", value) },
  };

  constructor(
    private readonly time: Timeline,
    private readonly hz: number,
    private readonly startsAtReset = false,
  ) {
    super();
  }

  afterReset(): State {
    const expiresAt = this.startsAtReset ? this.expiry(0, MAX_RELOAD) : Infinity;
    return { isUnlocked: false, prescaler: 0, reload: MAX_RELOAD, expiresAt };
  }

  get due(): number {
    return this.state.expiresAt;
  }

  private takeKey(key: number): void {
    const { state } = this;
    state.isUnlocked = key === KEY_UNLOCK;
    if (state.isUnlocked) return;
    if (key !== KEY_START && key !== KEY_RELOAD) throw new Violation(`${hex(key)} is no IWDG key`);
    if (key === KEY_RELOAD && state.expiresAt === Infinity) return;
    state.expiresAt = this.expiry(state.prescaler, state.reload);
  }

  private expiry(prescaler: number, reload: number): number {
    const ticks = Math.min(MAX_DIVIDER, 4 << prescaler) * (reload + 1);
    return this.time.now + (1000 * ticks) / this.hz;
  }

  private set(name: "prescaler" | "reload", value: number): void {
    if (!this.state.isUnlocked) throw new Violation("The watchdog is set up without its key");
    this.state[name] = value;
  }
}
