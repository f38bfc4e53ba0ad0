// The whole interpreter on a bare emulated Cortex-M3, which runs one operation at a time.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { NEXT_LINK } from "../../compiler/link/chains.ts";
import { Symbols } from "../../compiler/link/symbols.ts";
import { HEADER_FIELDS } from "../../compiler/pack/index.ts";
import { Cpu, Register, Stop } from "../../sim/board/cpu/cpu.ts";
import { CMSIS, CPU_FLAGS, gcc } from "../c-tools/arm-gcc.ts";
import { run } from "../c-tools/run-program.ts";

export const MEMORY_SOURCE = "firmware/memory.c";
const MEMORY_FLAGS = ["-isystem", CMSIS, "-fno-tree-loop-distribute-patterns"];

const [FLASH, RAM, REGION_BYTES] = [0x08000000, 0x20000000, 0x40000];
/** In flash, after the interpreter. */
const [TABLE, LANDING, PACKED, DICTIONARY, CODE] = [0, 1, 2, 3, 4].map(
  (place) => FLASH + REGION_BYTES - 0x2000 + 0x400 * place,
);
/** Where a function lies in the packed code, and the rest of RAM after the words. */
export const FUNCTION_AT = CODE - DICTIONARY + 0x200;
const [WORDS, RETURNS_AT, MEMORY_AT, MEMORY_BYTES] = [RAM + 0x400, 0x4000, 0x4100, 0x4000];
const OWN_STACK_BYTES = 0x3000;
const WFI = 0xbf30;
/** A chain has no jump from one link to the next. */
const JUMP_CYCLES = 4;

const STUBS = `
void ${NEXT_LINK}(void) { __asm__("wfi"); }
void cart_trapped(const char *cause) { __asm__("wfi"); }
int cart_import(unsigned number, const int *arguments) { return 0; }`;

function link(assembly: string): { bin: Buffer; symbols: Symbols } {
  const folder = mkdtempSync(join(tmpdir(), "rdc-cycles-"));
  try {
    const [object, elf, bin] = ["o", "elf", "bin"].map((type) => join(folder, `all.${type}`));
    gcc([...CPU_FLAGS, "-c", "-x", "assembler", "-", "-o", object], assembly);
    const places = [`-Wl,-Ttext=${FLASH.toString(16)},-Tbss=${RAM.toString(16)},-e,executor_call`];
    const sources = [object, MEMORY_SOURCE, "-x", "c", "-", "-nostdlib", "-lgcc"];
    gcc([...CPU_FLAGS, ...MEMORY_FLAGS, ...places, ...sources, "-o", elf], STUBS);
    run("arm-none-eabi-objcopy", ["-O", "binary", elf, bin]);
    return { bin: readFileSync(bin), symbols: new Symbols(readFileSync(elf)) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export interface Outcome {
  cycles: number;
  /** From the byte after the opcode to the next opcode. */
  distance: number;
}

/** Every opcode leads to a halt. A tag stands for the word of the same number. */
export class Machine {
  readonly words: Uint32Array;
  private readonly cpu = new Cpu({ read: () => 0, write: () => {} });
  private readonly flash = Buffer.from(this.cpu.mapMemory(FLASH, REGION_BYTES, "rom").buffer);
  private readonly symbols: Symbols;

  constructor(assembly: string) {
    const { bin, symbols } = link(assembly);
    this.symbols = symbols;
    this.flash.set(bin);
    this.words = new Uint32Array(this.cpu.mapMemory(RAM, REGION_BYTES, "ram").buffer, WORDS - RAM);
    const each = (value: (byte: number) => number): number[] =>
      Array.from({ length: 0x100 }, (_, byte) => value(byte));
    this.putHalves(
      TABLE,
      each(() => LANDING + 1 - TABLE),
    );
    this.putHalves(LANDING, [WFI]);
    this.putHalves(
      DICTIONARY,
      each((tag) => 4 * tag),
    );
    // The function that opcode 1 calls.
    this.putHalves(DICTIONARY - 2, [FUNCTION_AT]);
    const header: Record<string, number> = {
      dictionary_at: DICTIONARY - PACKED,
      returns_at: RETURNS_AT,
      memory_at: MEMORY_AT,
    };
    this.putHalves(
      PACKED,
      HEADER_FIELDS.map((field) => header[field] ?? 0),
    );
    this.enter("executor_load", [PACKED, TABLE, WORDS, MEMORY_BYTES]);
    this.words[RETURNS_AT / 4 - 2] = OWN_STACK_BYTES;
  }

  /** Gives the function at FUNCTION_AT so many parameters. */
  set parameters(count: number) {
    this.flash.set([0x80, count], DICTIONARY - FLASH + FUNCTION_AT - 1);
  }

  /** Nothing if the operation traps. */
  run(name: string, operands: number[], register: number): Outcome | undefined {
    const { cpu, symbols } = this;
    this.flash.fill(0, CODE - FLASH, CODE - FLASH + 0x100).set([1, ...operands], CODE - FLASH - 1);
    this.words[RETURNS_AT / 4] = CODE;
    const before = cpu.cycles;
    // r4 to r11, as m3_exec_defs.h has them.
    const machine = [CODE, WORDS, DICTIONARY, register, TABLE, WORDS + MEMORY_AT, MEMORY_BYTES];
    this.enter(name, [0, 0, 0, 0, ...machine, WORDS + RETURNS_AT + 4]);
    if (cpu.block === symbols.address("cart_trapped")) return undefined;
    const unreal = 1 + (cpu.block === symbols.address(NEXT_LINK) ? JUMP_CYCLES : 0);
    return { cycles: cpu.cycles - before - unreal, distance: cpu.get(4) - 1 - CODE };
  }

  private enter(name: string, registers: number[]): void {
    const { cpu } = this;
    registers.forEach((value, register) => cpu.set(register, value >>> 0));
    cpu.set(Register.Sp, RAM + REGION_BYTES);
    cpu.set(Register.Lr, LANDING + 1);
    cpu.set(Register.Pc, this.symbols.address(name));
    cpu.deadline = cpu.instructions + 1e6;
    const stop = cpu.run();
    if (stop !== Stop.Halted) throw new Error(`Timing ${name} ended with ${Stop[stop]}.`);
  }

  private putHalves(address: number, values: number[]): void {
    this.flash.set(new Uint8Array(Uint16Array.from(values).buffer), address - FLASH);
  }
}
