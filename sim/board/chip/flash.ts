import type { MemoryMap } from "../../../boards/board.ts";
import { hex } from "../symbols.ts";
import { Violation } from "../violation.ts";
import type { FlashCells } from "./flash-cells.ts";
import { Peripheral, type Register } from "./peripheral.ts";
import { megahertz, type Rcc } from "./rcc.ts";
import { BASE, field, FLASH, OFFSETS } from "./registers.ts";
import type { Timeline } from "./timeline.ts";

const HZ_PER_WAIT_STATE = 24e6;
const RESULTS = FLASH.SR_PGERR | FLASH.SR_WRPRTERR | FLASH.SR_EOP;

interface State {
  acr: number;
  cr: number;
  address: number;
  results: number;
  hasFirstKey: boolean;
  /** An operation has begun, and BSY has not been seen clear since. */
  isUnconfirmed: boolean;
}

/** The flash controller. */
export class Flash extends Peripheral<State> {
  readonly name = "FLASH";
  readonly base = BASE.FLASH_R;
  readonly offsets = OFFSETS.FLASH;
  onUnlock = (): void => {};
  readonly registers: Record<keyof typeof OFFSETS.FLASH, Register> = {
    ACR: {
      modelled: FLASH.ACR_LATENCY | FLASH.ACR_PRFTBE | FLASH.ACR_PRFTBS,
      read: () => this.state.acr,
      write: (value) => {
        if (!(value & FLASH.ACR_PRFTBE)) throw new Violation("Flash prefetch is switched off");
        this.state.acr = value | FLASH.ACR_PRFTBS;
        this.checkWaitStates();
      },
    },
    KEYR: { write: (value) => this.takeKey(value) },
    SR: {
      modelled: RESULTS,
      read: () => {
        if (!this.time.reached(this.cells.busyUntil)) return FLASH.SR_BSY;
        if (this.state.isUnconfirmed) this.time.changed();
        this.state.isUnconfirmed = false;
        return this.state.results;
      },
      write: (value) => (this.state.results &= ~value),
    },
    CR: {
      modelled: FLASH.CR_PG | FLASH.CR_PER | FLASH.CR_STRT | FLASH.CR_LOCK,
      read: () => this.state.cr,
      write: (value) => this.control(value),
    },
    AR: { write: (value) => (this.state.address = value) },
  };

  constructor(
    private readonly time: Timeline,
    private readonly rcc: Rcc,
    private readonly cells: FlashCells,
    private readonly map: MemoryMap,
  ) {
    super();
  }

  afterReset(): State {
    const acr = FLASH.ACR_PRFTBE | FLASH.ACR_PRFTBS;
    return {
      acr,
      cr: FLASH.CR_LOCK,
      address: 0,
      results: 0,
      hasFirstKey: false,
      isUnconfirmed: false,
    };
  }

  get waitStates(): number {
    return field(this.state.acr, FLASH.ACR_LATENCY);
  }

  get isUnlocked(): boolean {
    return !(this.state.cr & FLASH.CR_LOCK);
  }

  checkWaitStates(): void {
    const { hz } = this.time;
    const needed = Math.ceil(hz / HZ_PER_WAIT_STATE) - 1;
    if (this.waitStates >= needed) return;
    throw new Violation(
      `Flash needs ${needed} wait states at ${megahertz(hz)}, not ${this.waitStates}`,
    );
  }

  /** A store into the flash memory. */
  program(address: number, size: number, value: number): void {
    if (!(this.state.cr & FLASH.CR_PG) || !this.isUnlocked) {
      throw new Violation(`Flash at ${hex(address)} is written without PG set`);
    }
    if (size !== 2 || address % 2) throw new Violation("Flash takes aligned half-words only");
    const isDone = this.cells.program(this.begin(address), value & 0xffff);
    this.state.results |= isDone ? FLASH.SR_EOP : FLASH.SR_PGERR;
  }

  private takeKey(key: number): void {
    const { state } = this;
    if (this.isUnlocked || key !== (state.hasFirstKey ? FLASH.KEY2 : FLASH.KEY1)) {
      throw new Violation("A wrong key sequence locks the flash until the next reset");
    }
    if (state.hasFirstKey) {
      state.cr &= ~FLASH.CR_LOCK;
      this.onUnlock();
    }
    state.hasFirstKey = !state.hasFirstKey;
  }

  private control(value: number): void {
    if (!this.isUnlocked && value !== FLASH.CR_LOCK) {
      throw new Violation("FLASH_CR is written while it is locked");
    }
    this.checkConfirmed();
    if (value & FLASH.CR_PG && value & FLASH.CR_PER) {
      throw new Violation("PER must be cleared before programming");
    }
    if (value & FLASH.CR_STRT) {
      if (!(this.state.cr & value & FLASH.CR_PER)) throw new Violation("STRT is set before PER");
      this.cells.erase(this.begin(this.state.address));
      this.state.results |= FLASH.SR_EOP;
    }
    this.state.cr = value & ~FLASH.CR_STRT;
  }

  // ST's chip would stall and carry on, but APM32 clones lose data.
  private checkConfirmed(): void {
    if (this.state.isUnconfirmed)
      throw new Violation("Flash is used again without waiting for BSY");
  }

  /** Checks that an operation may begin, and gives its offset. */
  private begin(address: number): number {
    const { flashStart, flashBytes, pageBytes, savePages } = this.map;
    const offset = address - flashStart;
    this.checkConfirmed();
    if (!this.rcc.isHsiOn) throw new Violation("Flash is changed while HSI is off");
    if (offset < flashBytes - savePages * pageBytes || offset >= flashBytes) {
      throw new Violation(`Flash at ${hex(address)} is changed, outside the save pages`);
    }
    this.state.isUnconfirmed = true;
    this.time.changed();
    return offset;
  }
}
