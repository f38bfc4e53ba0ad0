import { type AccessHandler, loadAddon } from "./addon.ts";

/** r0 to r12 are 0 to 12. */
export enum Register {
  Sp = 13,
  Lr,
  Pc,
  Xpsr,
  Primask,
}
const REGISTER_COUNT = 18;
export const XPSR_THUMB = 1 << 24;

/** Why `run` returned. */
export enum Stop {
  /** WFI. */
  Halted,
  Deadline,
  Breakpoint,
  StackOverflow,
  /** `stopDetail` is a CpuException. */
  Exception,
  /** `stopDetail` is the address, at which nothing is mapped. */
  BadAccess,
  /** `stopDetail` is the base address of an LDRD, STRD, LDM or STM. See `checkAlignment`. */
  Unaligned,
}

/** QEMU's numbers. */
export enum CpuException {
  Undefined = 1,
  SupervisorCall = 2,
  FetchAbort = 3,
  DataAbort = 4,
  Bkpt = 7,
  Return = 8,
  NoCoprocessor = 17,
  InvalidState = 18,
}

enum Access {
  Read,
  Write,
  Touch,
}

/** The fields of `Shared` in machine.h. */
enum Slot {
  Instructions,
  Skipped,
  Cycles,
  IsTimedInCycles,
  Deadline,
  SteadyUntil,
  IsWaiting,
  StopWhenUnmasked,
  Block,
  LowestSp,
  StackLimit,
  WaitStates,
  ChecksAlignment,
  PassedBreakpoint,
  BreakpointCount,
  Breakpoints,
}
const MAX_BREAKPOINTS = 8;
/** Those of an STM32F103 at 72 MHz. */
const DEFAULT_WAIT_STATES = 2;

export type Unit = "instructions" | "cycles";

export interface Devices {
  read(address: number, size: number): number;
  /** Also gets the writes to read-only memory, which change nothing by themselves. */
  write(address: number, size: number, value: number): void;
  /** Code or data in the watched range is about to be read. */
  touch?(): void;
}

export interface CpuState {
  registers: number[];
  shared: Float64Array;
}

/**
 * A bare Cortex-M3 that counts its instructions and cycles. It runs a block (straight-line code)
 * at a time, so it stops only where a block begins, and a device sees the counts as of the block's
 * end. Addresses and sizes of mappings are multiples of 1 KB; the first "rom" has the wait states.
 */
export class Cpu {
  private readonly addon = loadAddon();
  private readonly shared = new Float64Array(Slot.Breakpoints + MAX_BREAKPOINTS);
  private readonly machine = this.addon.create(this.shared);
  private readonly lentToAddon: ArrayBufferView[] = [];
  private readonly onAccess: AccessHandler;

  constructor(devices: Devices) {
    this.shared[Slot.Deadline] = Infinity;
    this.shared[Slot.LowestSp] = Infinity;
    this.waitStates = DEFAULT_WAIT_STATES;
    this.onAccess = (kind, address, size, value) => {
      if (kind === Access.Read) return devices.read(address, size);
      if (kind === Access.Write) devices.write(address, size, value);
      else devices.touch?.();
      return 0;
    };
  }

  /** The array returned is the memory itself. Call `forgetCode` after changing code in it. */
  mapMemory(start: number, size: number, kind: "ram" | "rom"): Uint8Array {
    const bytes = new Uint8Array(size);
    this.addon.mapMemory(this.machine, start, bytes, Number(kind === "ram"));
    this.lentToAddon.push(bytes);
    return bytes;
  }

  mapDevices(start: number, size: number): void {
    this.addon.mapDevices(this.machine, start, size);
  }

  forgetCode(start: number, size: number): void {
    if (size > 0) this.addon.forgetCode(this.machine, start, size);
  }

  /** Calls `touch` for this range of the first "rom". */
  watch(start: number, size: number): void {
    this.addon.watch(this.machine, start, size);
  }

  /** Makes Stop.Unaligned possible, at some cost in speed. Call it before the first run. */
  checkAlignment(): void {
    this.shared[Slot.ChecksAlignment] = 1;
  }

  /** `ram` must be all the writable memory, and devices must call `changesAt`. */
  skipIdleLoops(ram: Uint8Array): void {
    this.addon.skipIdleLoops(this.machine, ram);
  }

  /** Tells the skipping that a loop may behave differently from this value of `clock` on. */
  changesAt(clock: number): void {
    if (clock < this.shared[Slot.SteadyUntil]) this.shared[Slot.SteadyUntil] = clock;
  }

  /** From now on, element i counts what is spent in the block at `start + 2 * i`. */
  profile(start: number, size: number, unit: Unit = "instructions"): Float64Array {
    const counts = new Float64Array(size / 2);
    this.addon.profile(this.machine, start, counts, Number(unit === "cycles"));
    this.lentToAddon.push(counts);
    return counts;
  }

  /** Up to eight profiles count at once, until this. */
  stopProfiles(): void {
    this.addon.stopProfiles(this.machine);
  }

  get(register: Register | number): number {
    return this.addon.getRegister(this.machine, register);
  }

  set(register: Register | number, value: number): void {
    this.addon.setRegister(this.machine, register, register === Register.Pc ? value | 1 : value);
  }

  run(): Stop {
    const stop: Stop = this.addon.run(this.machine, this.onAccess);
    if (stop === Stop.Breakpoint) this.shared[Slot.PassedBreakpoint] = this.block;
    return stop;
  }

  get stopDetail(): number {
    return this.addon.stopDetail(this.machine);
  }

  get instructions(): number {
    return this.shared[Slot.Instructions];
  }

  /** Those of `instructions` that were skipped as idle. */
  get skipped(): number {
    return this.shared[Slot.Skipped];
  }

  /** By Arm's table, with the wait states of each branch into flash and each load from it. */
  get cycles(): number {
    return this.shared[Slot.Cycles];
  }

  set waitStates(cycles: number) {
    this.shared[Slot.WaitStates] = cycles;
  }

  /** What `clock`, `deadline` and `changesAt` count; instructions by default. */
  set clockUnit(unit: Unit) {
    this.shared[Slot.IsTimedInCycles] = Number(unit === "cycles");
  }

  get clock(): number {
    return this.shared[Slot.IsTimedInCycles] ? this.cycles : this.instructions;
  }

  /** Whether the last run came to an idle loop that only an interrupt can end. */
  get isWaiting(): boolean {
    return this.shared[Slot.IsWaiting] !== 0;
  }

  /** Where the latest block began. */
  get block(): number {
    return this.shared[Slot.Block];
  }

  get lowestSp(): number {
    return this.shared[Slot.LowestSp];
  }

  get stackLimit(): number {
    return this.shared[Slot.StackLimit];
  }

  set stackLimit(address: number) {
    this.shared[Slot.StackLimit] = address;
  }

  /** The value of `clock` at which `run` returns. A device may move it. */
  set deadline(clock: number) {
    this.shared[Slot.Deadline] = clock;
  }

  /** Makes the clearing of PRIMASK a deadline. */
  set stopWhenUnmasked(stop: boolean) {
    this.shared[Slot.StopWhenUnmasked] = Number(stop);
  }

  /** Each must begin a block, as functions and return addresses do. */
  set breakpoints(addresses: readonly number[]) {
    // Only the breakpoint at which the CPU still stands is run past.
    const { shared } = this;
    if (shared[Slot.PassedBreakpoint] !== this.get(Register.Pc)) shared[Slot.PassedBreakpoint] = -1;
    shared.set(addresses, Slot.Breakpoints);
    shared[Slot.BreakpointCount] = addresses.length;
  }

  save(): CpuState {
    const registers = Array.from({ length: REGISTER_COUNT }, (_, register) => this.get(register));
    return { registers, shared: this.shared.slice() };
  }

  restore({ registers, shared }: CpuState): void {
    registers.forEach((value, register) => this.set(register, value));
    const unit = this.shared[Slot.IsTimedInCycles];
    this.shared.set(shared);
    this.shared[Slot.IsTimedInCycles] = unit;
  }
}
