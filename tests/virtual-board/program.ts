import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { RDC_CONTROLLER } from "../../boards/rdc-controller.ts";
import { type BoardOptions, readImage, VirtualBoard } from "../../sim/board/virtual-board.ts";
import { run } from "../../scripts/c-tools/run-program.ts";

/** A piece of program.c, which must occur exactly once, and what takes its place. */
export type Edit = [piece: string, replacement: string];

/** Long enough for program.c to reach its idle loop. */
export const START_UP_MS = 400;

const SOURCE = readFileSync(join(import.meta.dirname, "program.c"), "utf8");
const FLAGS = [
  ...["-mcpu=cortex-m3", "-mthumb", "-Os", "-nostdlib", "-fno-zero-initialized-in-bss"],
  ...["-T", join(import.meta.dirname, "program.ld")],
];

export const without = (piece: string): Edit => [piece, ""];
export const after = (piece: string, code: string): Edit => [piece, `${piece} ${code}`];
/** Runs once everything is set up. */
export const atEnd = (code: string): Edit => ["  idle();", `{ ${code} } idle();`];

/** Channel 5, going round a ring. */
export const receiveByDma = (ring: string, bytes: number): string =>
  `REG(0x40020060) = (uint32_t)&USART_DR; REG(0x40020064) = (uint32_t)${ring};
   REG(0x4002005C) = ${bytes}; REG(0x40020058) = 0xA1;`;

export function compile(edits: Edit[] = [], flags: string[] = []) {
  const input = edits.reduce((source, [piece, replacement]) => {
    const parts = source.split(piece);
    if (parts.length !== 2) throw new Error(`"${piece}" occurs ${parts.length - 1} times`);
    return parts.join(replacement);
  }, SOURCE);
  return build(input, [...flags, "-xc"]);
}

function build(input: string, flags: string[]) {
  const folder = mkdtempSync(join(tmpdir(), "virtual-board-"));
  const files = { elf: join(folder, "program.elf"), bin: join(folder, "program.bin") };
  try {
    run("arm-none-eabi-gcc", [...FLAGS, ...flags, "-", "-o", files.elf], { input });
    run("arm-none-eabi-objcopy", ["-O", "binary", files.elf, files.bin]);
    return readImage(files);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Each piece of Thumb assembly as bytes, all from one run of the assembler. */
export function assemble(pieces: string[]) {
  const bytes = 64;
  const placed = pieces.map((code, index) => `.org ${index * bytes}; ${code}; .ltorg`);
  const input = [".syntax unified; .thumb; .global reset; reset:", ...placed, ""].join("\n");
  const { bin } = build(input, ["-xassembler"]);
  return pieces.map((_, index) => bin.subarray(index * bytes, (index + 1) * bytes));
}

/** A board on which the edited program has started up. */
export function started(edits: Edit[] = [], options: BoardOptions = {}, board = RDC_CONTROLLER) {
  const virtual = new VirtualBoard(board, compile(edits), options);
  virtual.run(START_UP_MS);
  return virtual;
}
