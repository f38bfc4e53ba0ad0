/** An engine's image on an emulated Cortex-M3, driven one call at a time. */
import { Cpu, Register, Stop } from "../../sim/board/cpu/cpu.ts";
import { hex } from "../../compiler/link/symbols.ts";
import { Trap, type Digest, type Engine } from "../../scripts/tune/v8-reference.ts";
import type { Image } from "./image.ts";

/** As in bench.ld and harness.h. */
export const FLASH_START = 0x08000000;
export const REGION_BYTES = 256 * 1024;
const RAM_START = 0x20000000;
const STACK_TOP = RAM_START + REGION_BYTES;
const DIGEST_ADDRESS = 0x40000000;

/** No call of any engine comes near this, unless it hangs. */
const MAX_INSTRUCTIONS_PER_CALL = 1e9;

export class Emulator implements Engine {
  readonly cpu: Cpu;
  private readonly ram: Buffer;
  private readonly addresses: Map<string, number>;

  constructor(
    private readonly image: Image,
    digest: Digest,
  ) {
    this.cpu = new Cpu({ read: () => digest.value, write: (_, __, value) => digest.absorb(value) });
    this.cpu.mapMemory(FLASH_START, REGION_BYTES, "rom").set(image.flash);
    this.ram = Buffer.from(this.cpu.mapMemory(RAM_START, REGION_BYTES, "ram").buffer);
    this.cpu.mapDevices(DIGEST_ADDRESS, 1024);
    this.addresses = new Map(image.symbols.all.map(({ name, address }) => [name, address]));
    this.callSymbol("bench_reset", []);
  }

  instantiate(): void {
    this.callSymbol("cart_instantiate", []);
  }

  call(name: string, args: number[]): number {
    const result = this.callSymbol(`cart_${name}`, args);
    return this.image.exports.some((other) => other.name === name && other.returnsValue)
      ? result
      : 0;
  }

  memory(): Uint8Array {
    return this.ram.subarray(this.callSymbol("engine_memory", []) - RAM_START);
  }

  /** Static data, the heap at its largest, and the C stack at its deepest so far. */
  get ramBytes(): number {
    const end = this.addresses.get("bss_end") ?? this.word("heap_end");
    return end - RAM_START + (STACK_TOP - this.cpu.lowestSp);
  }

  private word(name: string): number {
    return this.ram.readUInt32LE(this.addresses.get(name)! - RAM_START);
  }

  /** Takes up to four arguments, which is as many as go in registers. */
  private callSymbol(name: string, args: number[]): number {
    const { cpu, addresses } = this;
    args.forEach((value, register) => cpu.set(register, value >>> 0));
    cpu.set(Register.Sp, STACK_TOP);
    cpu.set(Register.Lr, addresses.get("bench_stop")! | 1);
    cpu.set(Register.Pc, addresses.get(name)!);
    cpu.deadline = cpu.instructions + MAX_INSTRUCTIONS_PER_CALL;
    const stop = cpu.run();
    if (stop !== Stop.Halted)
      throw new Error(`${name} ended with ${Stop[stop]} at ${hex(cpu.block)}.`);

    const cause = this.word("trap_cause");
    if (cause === 0) return cpu.get(0) | 0;
    this.ram.writeUInt32LE(0, addresses.get("trap_cause")! - RAM_START);
    const text = Buffer.from(this.image.flash.subarray(cause - FLASH_START));
    throw new Trap(text.toString("utf8", 0, text.indexOf(0)));
  }
}
