import type { MemoryMap } from "../../../boards/board.ts";
import { savesEndOf, savesOffsetOf } from "../../../boards/memory.ts";
import { hex } from "../../../compiler/link/symbols.ts";
import { Violation } from "../violation.ts";
import type { FlashCells } from "./flash-cells.ts";
import type { OptionBytes } from "./option-bytes.ts";
import { Peripheral, type Register } from "./peripheral.ts";
import { megahertz, type Rcc } from "./rcc.ts";
import { BASE, field, FLASH, OFFSETS } from "./registers.ts";
import type { Timeline } from "./timeline.ts";

const HZ_PER_WAIT_STATE = 24e6;
const OPTION_BITS = FLASH.CR_OPTPG | FLASH.CR_OPTER | FLASH.CR_OPTWRE;
const RESULTS = FLASH.SR_PGERR | FLASH.SR_WRPRTERR | FLASH.SR_EOP;

const wrongKey = (): Violation =>
  new Violation("A wrong key sequence locks the flash until the next reset");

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
  onWaitStates: (cycles: number) => void = () => {};
  /** Whether the present access comes from a debugger, or from its loader. */
  isDebuggers = (): boolean => false;
  debuggerEditsSaves = false;
  onCodeChange = (): void => {};
  readonly registers: Record<keyof typeof OFFSETS.FLASH, Register> = {
    ACR: {
      modelled: FLASH.ACR_LATENCY | FLASH.ACR_PRFTBE | FLASH.ACR_PRFTBS,
      read: () => this.state.acr,
      write: (value) => {
        if (!(value & FLASH.ACR_PRFTBE)) throw new Violation("Flash prefetch is switched off");
        this.state.acr = value | FLASH.ACR_PRFTBS;
        this.checkWaitStates();
        this.onWaitStates(this.waitStates);
      },
    },
    KEYR: { write: (value) => this.takeKey(value) },
    OPTKEYR: { write: (value) => this.takeOptionKey(value) },
    SR: {
      modelled: RESULTS,
      read: () => {
        if (!this.time.reached(this.cells.busyUntil)) return FLASH.SR_BSY;
        if (this.state.isUnconfirmed) this.time.changed();
        this.confirm();
        return this.state.results;
      },
      write: (value) => (this.state.results &= ~value),
    },
    CR: {
      modelled: FLASH.CR_PG | FLASH.CR_PER | FLASH.CR_STRT | FLASH.CR_LOCK | OPTION_BITS,
      read: () => this.state.cr,
      write: (value) => this.control(value),
    },
    AR: { write: (value) => (this.state.address = value) },
    OBR: { read: () => this.optionBytes.obr },
    WRPR: { read: () => 0xffffffff },
  };

  constructor(
    private readonly time: Timeline,
    private readonly rcc: Rcc,
    private readonly cells: FlashCells,
    private readonly optionBytes: OptionBytes,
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

  /** The last operation is known to be over. */
  confirm(): void {
    this.state.isUnconfirmed = false;
  }

  /** A store into the flash memory or the option bytes. */
  program(address: number, size: number, value: number): void {
    const isOption = address >= BASE.OB;
    if (!(this.state.cr & (isOption ? FLASH.CR_OPTPG : FLASH.CR_PG)) || !this.isUnlocked) {
      throw new Violation(`Flash at ${hex(address)} is written without PG set`);
    }
    if (size !== 2 || address % 2) throw new Violation("Flash takes aligned half-words only");
    if (isOption) {
      this.begin();
      if (!this.optionBytes.program(address, value)) return;
      this.cells.eraseAll();
      this.onCodeChange();
    } else {
      this.change(address, (offset) => this.cells.program(offset, value & 0xffff));
    }
  }

  private takeKey(key: number): void {
    // OpenOCD gives the keys again to a flash that it has unlocked, and chips bear with it.
    if (this.isUnlocked && !this.isDebuggers()) throw wrongKey();
    if (this.completesKeys(key)) this.state.cr &= ~FLASH.CR_LOCK;
  }

  private takeOptionKey(key: number): void {
    if (!this.isDebuggers() || !this.optionBytes.state.isProtected) {
      throw new Violation("The option bytes are unlocked, with no protection to lift");
    }
    if (this.completesKeys(key)) this.state.cr |= FLASH.CR_OPTWRE;
  }

  private completesKeys(key: number): boolean {
    const { state } = this;
    if (key !== (state.hasFirstKey ? FLASH.KEY2 : FLASH.KEY1)) throw wrongKey();
    state.hasFirstKey = !state.hasFirstKey;
    return !state.hasFirstKey;
  }

  private control(value: number): void {
    const { state } = this;
    if (!this.isUnlocked && value !== FLASH.CR_LOCK) {
      throw new Violation("FLASH_CR is written while it is locked");
    }
    this.checkConfirmed();
    if (value & FLASH.CR_PG && value & FLASH.CR_PER) {
      throw new Violation("PER must be cleared before programming");
    }
    if (value & OPTION_BITS && !(state.cr & value & FLASH.CR_OPTWRE)) {
      throw new Violation("The option bytes are changed while they are locked");
    }
    if (value & FLASH.CR_STRT) this.erase(state.cr & value);
    state.cr = value & ~FLASH.CR_STRT;
  }

  private erase(chosen: number): void {
    if (chosen & FLASH.CR_OPTER) {
      this.begin();
      return this.optionBytes.erase();
    }
    if (!(chosen & FLASH.CR_PER)) throw new Violation("STRT is set before PER");
    this.change(this.state.address, (offset) => {
      this.cells.erase(offset);
      return true;
    });
  }

  // ST's chip would stall and carry on, but APM32 clones lose data.
  private checkConfirmed(): void {
    if (this.state.isUnconfirmed)
      throw new Violation("Flash is used again without waiting for BSY");
  }

  private begin(): void {
    this.checkConfirmed();
    if (!this.rcc.isHsiOn) throw new Violation("Flash is changed while HSI is off");
    this.state.isUnconfirmed = true;
    this.time.changed();
  }

  /** The firmware may change only the save pages, and a debugger only the rest, or only those. */
  private change(address: number, operate: (offset: number) => boolean): void {
    const offset = address - this.map.flashStart;
    const isInSaves = offset >= savesOffsetOf(this.map) && offset < savesEndOf(this.map);
    const isDebuggers = this.isDebuggers();
    const isForCode = isDebuggers && !this.debuggerEditsSaves;
    this.begin();
    if (offset < 0 || offset >= this.map.flashBytes || isInSaves === isForCode) {
      const place = isForCode ? "by the debugger, outside the code" : "outside the save pages";
      throw new Violation(`Flash at ${hex(address)} is changed, ${place}`);
    }
    if (isDebuggers && this.optionBytes.state.isProtected) {
      this.state.results |= FLASH.SR_WRPRTERR;
      return;
    }
    if (isForCode) this.onCodeChange();
    this.state.results |= operate(offset) ? FLASH.SR_EOP : FLASH.SR_PGERR;
  }
}
