import { type Cpu, Register as CpuRegister, XPSR_THUMB } from "../cpu/cpu.ts";
import { hex } from "../../../compiler/link/symbols.ts";
import { Violation } from "../violation.ts";
import type { Memory } from "./memory.ts";
import { Peripheral, type Register } from "./peripheral.ts";
import { BASE, field, OFFSETS, SCB } from "./registers.ts";
import type { Timeline } from "./timeline.ts";

export enum Exception {
  None = 0,
  Reset = 1,
  HardFault = 3,
  SysTick = 15,
}

const { Sp, Lr, Pc, Xpsr, Primask } = CpuRegister;
const STACKED = [0, 1, 2, 3, 12, Lr, Pc, Xpsr];
const FRAME_BYTES = 4 * STACKED.length;
/** For entry, and again for the return. */
const LATENCY_CYCLES = 12;
const XPSR_PADDED = 1 << 9;
const XPSR_EXCEPTION = 0x1ff;
const RETURN_TO_THREAD = 0xfffffff9;
const RETURN_TO_HANDLER = 0xfffffff1;
const AIRCR_KEY = 0x05fa;
/** The table has 59 entries, and is aligned to the power of two that holds them. */
const TABLE_ALIGNMENT = 256;

interface State {
  vtor: number;
  ccr: number;
  cfsr: number;
  active: Exception;
}

/** The system control block, and what the core does to enter and leave a handler. */
export class Exceptions extends Peripheral<State> {
  readonly name = "SCB";
  readonly base = BASE.SCB;
  readonly offsets = OFFSETS.SCB;
  onResetRequest = (): void => {};
  beforeFlashRead = (): void => {};
  readonly registers: Partial<Record<keyof typeof OFFSETS.SCB, Register>> = {
    VTOR: {
      read: () => this.state.vtor,
      write: (value) => {
        if (value % TABLE_ALIGNMENT) throw new Violation("The vector table is misaligned");
        this.state.vtor = value;
      },
    },
    AIRCR: {
      modelled: SCB.AIRCR_VECTKEY | SCB.AIRCR_SYSRESETREQ,
      read: () => ~AIRCR_KEY << 16,
      write: (value) => {
        if (field(value, SCB.AIRCR_VECTKEY) !== AIRCR_KEY) {
          throw new Violation("SCB_AIRCR is written without its key");
        }
        if (value & SCB.AIRCR_SYSRESETREQ) this.onResetRequest();
      },
    },
    CCR: {
      modelled: SCB.CCR_STKALIGN,
      read: () => this.state.ccr,
      write: (value) => (this.state.ccr = value),
    },
    CFSR: { read: () => this.state.cfsr },
  };

  constructor(
    private readonly cpu: Cpu,
    private readonly time: Timeline,
    private readonly memory: Memory,
  ) {
    super();
  }

  afterReset(): State {
    return { vtor: 0, ccr: 0, cfsr: 0, active: Exception.None };
  }

  /** Gives false if the reset vector is no Thumb address. */
  startProgram(): boolean {
    const { cpu } = this;
    cpu.set(Xpsr, XPSR_THUMB);
    cpu.set(Primask, 0);
    cpu.set(Sp, this.vector(Exception.None) & ~3);
    const start = this.vector(Exception.Reset);
    cpu.set(Pc, start);
    return (start & 1) === 1;
  }

  fault(cause: number): void {
    if (this.state.active === Exception.HardFault) {
      throw new Violation("The CPU locks up: a fault in the HardFault handler");
    }
    this.state.cfsr |= cause;
    this.enter(Exception.HardFault);
  }

  enter(exception: Exception): void {
    const { cpu } = this;
    const padding = this.state.ccr & SCB.CCR_STKALIGN ? cpu.get(Sp) & 4 : 0;
    const sp = cpu.get(Sp) - padding - FRAME_BYTES;
    this.memory.checkStack(sp);
    const frame = this.words(sp, FRAME_BYTES);
    STACKED.forEach((register, index) => (frame[index] = cpu.get(register)));
    if (padding) frame[STACKED.indexOf(Xpsr)] |= XPSR_PADDED;
    cpu.set(Sp, sp);
    cpu.set(Lr, this.state.active ? RETURN_TO_HANDLER : RETURN_TO_THREAD);
    cpu.set(Xpsr, XPSR_THUMB | exception);
    cpu.set(Pc, this.handler(exception));
    this.state.active = exception;
    this.spendLatency();
  }

  /** Whether a jump to this address ends a handler. */
  isReturn(address: number): boolean {
    const target = (address | 1) >>> 0;
    const isMagic = target === RETURN_TO_THREAD || target === RETURN_TO_HANDLER;
    return isMagic && this.state.active !== Exception.None;
  }

  leave(): void {
    const { cpu } = this;
    const sp = cpu.get(Sp);
    const frame = this.words(sp, FRAME_BYTES);
    const xpsr = frame[STACKED.indexOf(Xpsr)];
    STACKED.forEach((register, index) => cpu.set(register, frame[index]));
    cpu.set(
      Sp,
      sp + FRAME_BYTES + (xpsr & XPSR_PADDED && this.state.ccr & SCB.CCR_STKALIGN ? 4 : 0),
    );
    this.state.active = xpsr & XPSR_EXCEPTION;
    this.spendLatency();
  }

  private spendLatency(): void {
    const { time } = this;
    time.waitUntil(time.now + (1000 * LATENCY_CYCLES) / time.hz);
  }

  private words(address: number, bytes: number): Uint32Array {
    const { buffer, byteOffset } = this.memory.at(address, bytes);
    return new Uint32Array(buffer, byteOffset, bytes / 4);
  }

  private vector(exception: Exception): number {
    const { flashStart, ramStart } = this.memory.map;
    // Flash also appears at address 0.
    const table = this.state.vtor || flashStart;
    if (table < ramStart) this.beforeFlashRead();
    return this.words(table + 4 * exception, 4)[0];
  }

  private handler(exception: Exception): number {
    const address = this.vector(exception);
    if (address & 1) return address;
    throw new Violation(`The ${Exception[exception]} vector, ${hex(address)}, is no Thumb address`);
  }
}
