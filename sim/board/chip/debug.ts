import { type Cpu, Register as CpuRegister, XPSR_THUMB } from "../cpu/cpu.ts";
import { Violation } from "../violation.ts";
import { Peripheral, type Register } from "./peripheral.ts";
import { BASE, CoreDebug, field, OFFSETS, SCB } from "./registers.ts";

const DHCSR_KEY = 0xa05f;
const CONTROL = CoreDebug.DHCSR_C_DEBUGEN | CoreDebug.DHCSR_C_HALT | CoreDebug.DHCSR_C_MASKINTS;

/** The numbers in DCRSR that follow r0 to r15 and xPSR. */
enum Selector {
  MainSp = 17,
  ProcessSp = 18,
  /** CONTROL, FAULTMASK, BASEPRI and PRIMASK, a byte each. */
  Masks = 20,
}

interface State {
  control: number;
  demcr: number;
  data: number;
  /** DFSR: why the core has halted. */
  causes: number;
  wasReset: boolean;
  /** What went wrong, if the core has locked up. */
  lockUp?: string;
  /** Unicorn cannot hold a cleared Thumb bit. */
  isThumb: boolean;
  /** The debugger has pointed the core at code in RAM. */
  runsLoader: boolean;
}

/** Halting the core, and its registers while it stands. Only a power cycle resets this. */
export class Debug extends Peripheral<State> {
  readonly name = "CoreDebug";
  readonly base = BASE.CoreDebug;
  readonly offsets = OFFSETS.CoreDebug;
  readonly registers: Record<keyof typeof OFFSETS.CoreDebug, Register> = {
    DHCSR: {
      modelled: CoreDebug.DHCSR_DBGKEY | CONTROL,
      read: () => this.status(),
      write: (value) => this.control(value),
    },
    DCRSR: {
      modelled: CoreDebug.DCRSR_REGSEL | CoreDebug.DCRSR_REGWnR,
      write: (value) => {
        const selector = value & CoreDebug.DCRSR_REGSEL;
        if (value & CoreDebug.DCRSR_REGWnR) this.writeRegister(selector, this.state.data);
        else this.state.data = this.readRegister(selector);
      },
    },
    DCRDR: { read: () => this.state.data, write: (value) => (this.state.data = value) },
    DEMCR: {
      modelled: CoreDebug.DEMCR_VC_CORERESET | CoreDebug.DEMCR_TRCENA,
      read: () => this.state.demcr,
      write: (value) => (this.state.demcr = value),
    },
  };

  constructor(
    private readonly cpu: Cpu,
    private readonly ramStart: number,
  ) {
    super();
  }

  afterReset(): State {
    // prettier-ignore
    return {
      control: 0, demcr: 0, data: 0, causes: 0, wasReset: false, isThumb: true, runsLoader: false,
    };
  }

  get isEnabled(): boolean {
    return (this.state.control & CoreDebug.DHCSR_C_DEBUGEN) !== 0;
  }

  get isHalted(): boolean {
    return (this.state.control & CoreDebug.DHCSR_C_HALT) !== 0;
  }

  get isRunning(): boolean {
    return !this.isHalted && this.state.lockUp === undefined;
  }

  get masksInterrupts(): boolean {
    return (this.state.control & CoreDebug.DHCSR_C_MASKINTS) !== 0;
  }

  /** The cause is a bit of DFSR. */
  halt(cause: number): void {
    this.state.control |= CoreDebug.DHCSR_C_HALT;
    this.state.causes |= cause;
    this.state.lockUp = undefined;
  }

  /** A reset ends a halt, unless it is to be caught. */
  coreWasReset(isThumb: boolean): void {
    const { state } = this;
    state.control &= ~CoreDebug.DHCSR_C_HALT;
    Object.assign(state, { isThumb, wasReset: true, runsLoader: false, lockUp: undefined });
    if (this.isEnabled && state.demcr & CoreDebug.DEMCR_VC_CORERESET) this.halt(SCB.DFSR_VCATCH);
  }

  readRegister(selector: number): number {
    const register = this.select(selector);
    if (register === undefined) return 0;
    const value = this.cpu.get(register);
    return register === CpuRegister.Xpsr && !this.state.isThumb ? value & ~XPSR_THUMB : value;
  }

  writeRegister(selector: number, value: number): void {
    const register = this.select(selector);
    if (register === undefined || (register === CpuRegister.Primask && value > 1)) {
      if (value) throw new Violation(`Core register ${selector} is not modelled`);
      return;
    }
    if (register === CpuRegister.Xpsr) this.state.isThumb = (value & XPSR_THUMB) !== 0;
    if (register === CpuRegister.Pc) {
      this.state.runsLoader = value >= this.ramStart;
      // The limit was that of the program that has been left.
      this.cpu.stackLimit = 0;
    }
    this.cpu.set(register, register === CpuRegister.Xpsr ? value | XPSR_THUMB : value);
  }

  /** The process stack is never used, and stays at zero. */
  private select(selector: number): number | undefined {
    if (!this.isHalted) throw new Violation("A core register is used while the core is running");
    if (selector <= CpuRegister.Xpsr) return selector;
    if (selector === Selector.MainSp) return CpuRegister.Sp;
    if (selector === Selector.Masks) return CpuRegister.Primask;
    if (selector === Selector.ProcessSp) return undefined;
    throw new Violation(`There is no core register ${selector}`);
  }

  private status(): number {
    const { control, lockUp, wasReset } = this.state;
    this.state.wasReset = false;
    return (
      control |
      CoreDebug.DHCSR_S_REGRDY |
      (this.isHalted ? CoreDebug.DHCSR_S_HALT : 0) |
      (this.isRunning ? CoreDebug.DHCSR_S_RETIRE_ST : 0) |
      (lockUp === undefined ? 0 : CoreDebug.DHCSR_S_LOCKUP) |
      (wasReset ? CoreDebug.DHCSR_S_RESET_ST : 0)
    );
  }

  private control(value: number): void {
    if (field(value, CoreDebug.DHCSR_DBGKEY) !== DHCSR_KEY) {
      throw new Violation("DHCSR is written without its key");
    }
    const wasHalted = this.isHalted;
    this.state.control = value & CoreDebug.DHCSR_C_DEBUGEN ? value & CONTROL : 0;
    if (this.isHalted && !wasHalted) this.halt(SCB.DFSR_HALTED);
  }
}
