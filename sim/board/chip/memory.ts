import type { MemoryMap } from "../../../boards/board.ts";
import type { Cpu } from "../cpu/cpu.ts";
import { hex } from "../../../compiler/link/symbols.ts";
import { Violation } from "../violation.ts";
import { unknownAddress } from "./bus.ts";

/** Flash and RAM, as the CPU has them mapped. */
export class Memory {
  readonly flash: Uint8Array;
  readonly ram: Uint8Array;

  constructor(
    private readonly cpu: Cpu,
    readonly map: MemoryMap,
  ) {
    this.flash = cpu.mapMemory(map.flashStart, map.flashBytes, "rom").fill(0xff);
    this.ram = cpu.mapMemory(map.ramStart, map.ramBytes, "ram");
  }

  /** A view of RAM or flash. */
  at(address: number, bytes: number): Uint8Array {
    const { flashStart, ramStart } = this.map;
    const memory = address < ramStart ? this.flash : this.ram;
    const offset = address - (address < ramStart ? flashStart : ramStart);
    if (offset < 0 || offset + bytes > memory.length) throw unknownAddress(address);
    return memory.subarray(offset, offset + bytes);
  }

  /** Changes RAM or flash, code included. */
  write(address: number, bytes: ArrayLike<number>): void {
    this.at(address, bytes.length).set(bytes);
    this.cpu.forgetCode(address, bytes.length);
  }

  checkStack(sp: number): void {
    const { stackLimit } = this.cpu;
    if (sp >= stackLimit) return;
    throw new Violation(`Stack overflow: it reaches ${hex(sp)}, below ${hex(stackLimit)}`);
  }
}
