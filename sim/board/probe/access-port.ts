import { Bus } from "../chip/bus.ts";
import type { Chip } from "../chip/chip.ts";
import type { Register } from "../chip/peripheral.ts";
import { BASE, OFFSETS } from "../chip/registers.ts";
import { hex } from "../../../compiler/link/symbols.ts";
import { littleEndian } from "../../../compiler/pack/encodings.ts";
import { Violation } from "../violation.ts";
import type { VirtualBoard } from "../virtual-board.ts";

/** Revision 1 of the Cortex-M3. */
const CPUID = 0x411fc231;
/** The watchpoint unit is modelled as one with no comparators. */
const DWT = { start: 0xe0001000, bytes: 0x1000 };
const PERIPHERALS = { start: 0x40000000, bytes: 0x24000 };
const CORE = { start: 0xe0000000, bytes: 0x100000 };

/** The chip answered with a bus error, which is the debugger's to deal with. */
export class BusFault extends Error {}

/** The chip's addresses as a debugger reaches them, whether the core runs or not. */
export class AccessPort {
  private readonly chip: Chip;
  private readonly debugBus: Bus;
  private readonly singles: Map<number, Register>;

  constructor(private readonly board: VirtualBoard) {
    const { debug, debugParts, time, rcc } = (this.chip = board.chip);
    this.debugBus = new Bus(debugParts, time, rcc);
    this.singles = new Map<number, Register>([
      [BASE.FLASHSIZE, { read: () => 0xffff0000 | this.chip.reportedFlashKb }],
      [BASE.SCB + OFFSETS.SCB.CPUID, { read: () => CPUID }],
      [
        BASE.SCB + OFFSETS.SCB.DFSR,
        { read: () => debug.state.causes, write: (value) => (debug.state.causes &= ~value) },
      ],
    ]);
  }

  read(address: number, size: number): number {
    const { chip } = this;
    const place = this.placeOf(address, size);
    if (place === "flash") {
      if (chip.optionBytes.state.isProtected) throw new BusFault();
      this.waitForFlash();
    }
    if (place === "flash" || place === "RAM") {
      return Buffer.from(chip.memory.at(address, size)).readUIntLE(0, size);
    }
    if (place === "DWT") return 0;
    if (place === "debug") return this.debugBus.read(address, size);
    const single = this.singles.get(address - (address % 4));
    return single?.read ? single.read() >>> (8 * (address % 4)) : chip.read(address, size);
  }

  write(address: number, size: number, value: number): void {
    const { chip } = this;
    const place = this.placeOf(address, size);
    const single = this.singles.get(address);
    if (place === "RAM") chip.memory.at(address, size).set(littleEndian(value, size));
    else if (place === "debug") this.debugBus.write(address, size, value);
    else if (single?.write) single.write(value);
    else {
      // ST's chip makes the next half-word wait, where a clone loses it.
      if (place === "flash" && !chip.options.isClone) {
        this.waitForFlash();
        chip.flash.confirm();
      }
      chip.writeAsDebugger(address, size, value);
    }
  }

  /** Call it after a run of writes, so that the core sees any code among them. */
  finishWriting(address: number, bytes: number): void {
    if (this.placeOf(address, 1) === "RAM") this.chip.cpu.forgetCode(address, bytes);
  }

  private waitForFlash(): void {
    const { board, chip } = this;
    if (chip.cells.busyUntil > board.now) board.run(chip.cells.busyUntil - board.now);
    chip.settle();
  }

  private placeOf(address: number, size: number): "flash" | "RAM" | "DWT" | "debug" | "register" {
    if (address % size) throw new Violation(`The probe's access to ${hex(address)} is unaligned`);
    const { flashStart, flashBytes, ramStart, ramBytes } = this.chip.memory.map;
    const isIn = ({ start, bytes }: typeof CORE): boolean =>
      address >= start && address < start + bytes;
    if (isIn({ start: flashStart, bytes: flashBytes })) return "flash";
    if (isIn({ start: ramStart, bytes: ramBytes })) return "RAM";
    if (isIn(DWT)) return "DWT";
    if (this.debugBus.has(address)) return "debug";
    const isInformation = isIn({ start: BASE.FLASHSIZE, bytes: BASE.OB + 16 - BASE.FLASHSIZE });
    if (isInformation || isIn(PERIPHERALS) || isIn(CORE)) return "register";
    throw new BusFault();
  }
}
