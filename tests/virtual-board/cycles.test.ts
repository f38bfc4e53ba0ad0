// The expected counts follow from the table in Arm's Cortex-M3 manual, with two wait states.
import { describe, expect, test } from "vitest";
import { Cpu, Register, Stop } from "../../sim/board/cpu/cpu.ts";
import { assemble } from "./program.ts";

const [FLASH, RAM, DATA] = [0x08000000, 0x20000000, 0x20000400];

/** r0 points at RAM that holds its own address, r1 at flash, and r2 is 0. */
// prettier-ignore
const PROGRAMS: [code: string, inRam: number, inFlash?: number][] = [
  ["nop; adds r3, #1; eor.w r3, r3, r2, lsl #3; movw r3, #7; mul r3, r3, r2", 5],
  ["mla r3, r2, r2, r3; mls r3, r2, r2, r3", 4],
  ["udiv r3, r0, r1; sdiv r3, r0, r1", 24],
  ["umull r3, r4, r0, r1; smlal r3, r4, r0, r1", 12],
  ["ldr r3, [r0]", 2],
  ["ldr r3, [r0]; ldrb r4, [r0, #1]; ldrsh.w r5, [r0, r2]; ldr r6, [sp]", 5],
  ["ldr r3, [r0]; ldr r4, [r3]", 4],
  ["ldrb r3, [r0]; ldrh r4, [r0, r3]", 4],
  ["ldrb r3, [r0]; ldr.w r4, [r0, r3, lsl #2]", 4],
  ["ldr r3, [r0]; nop; ldr r4, [r0]", 5],
  ["ldr r3, [r1]", 4],
  ["ldrb r3, [r1], #1; ldrb r4, [r1]", 7],
  ["ldr r3, =0x12345678", 2, 4],
  ["str r2, [r0]; strb.w r2, [r0, #1]", 2],
  ["ldrd r3, r4, [r0]; strd r3, r4, [r0]", 6],
  ["ldm r0!, {r3-r5}; stm.w r0, {r3-r6, r8}", 10],
  ["push {r3-r5, lr}; pop {r3-r6}", 10],
  ["cmp r2, #0; bne 1f; cbnz r2, 1f; bne.w 1f; nop; 1:", 5],
  ["cmp r2, #0; beq 1f; nop; 1:", 3, 5],
  ["cbz r2, 1f; nop; 1: cmp r2, #0; beq.w 2f; nop; 2:", 5, 9],
  ["b 1f; 1: bl 2f; 2:", 4, 8],
  ["bl 1f; b 2f; 1: bx lr; 2:", 7, 13],
  ["bl 1f; b 2f; 1: mov pc, lr; 2:", 7, 13],
  ["bl 1f; b 2f; 1: push {lr}; pop {pc}; 2:", 10, 16],
  ["bl 1f; b 2f; 1: str lr, [r0]; ldr pc, [r0]; 2:", 9, 15],
  ["tbb [pc, r2]; .byte 1, 0", 4, 8],
  ["cmp r2, #0; it ne; bxne lr", 3],
];

const UNALIGNED = [
  "ldrd r3, r4, [r0]",
  "strd r3, r4, [r0, #4]!",
  "ldm r0!, {r3, r4}",
  "stm r0!, {r3, r4}",
  "ldmdb r0, {r3, r8}",
  "stm.w r0, {r3, r8}",
  "it pl; ldrdpl r3, r4, [r0]",
].map((code) => `ldr r3, [r0, #1]; adds r0, #2; ${code}`);
const ALLOWED =
  "adds r0, #1; ldr r3, [r0]; str r3, [r0]; ldrh r3, [r0]; it mi; ldrdmi r3, r4, [r0]; adds r0, #3; ldrd r3, r4, [r0]";
/** 0x3205 is `adds r2, #5`. */
const SELF_CHANGING =
  "bl 1f; adr r3, 1f; movw r4, #0x3205; strh r4, [r3]; bl 1f; b 2f; .align; 1: adds r2, #1; bx lr; 2:";
const LOOP = "movw r3, #1000; 1: nop; subs r3, #1; bne 1b";

const sources = [...PROGRAMS.map(([code]) => code), ...UNALIGNED, ALLOWED, SELF_CHANGING, LOOP];
const binaries = assemble(sources.map((code) => `${code}; wfi`));

function ready(code: string, start: number) {
  const cpu = new Cpu({ read: () => 0, write: () => {} });
  cpu.checkAlignment();
  const flash = cpu.mapMemory(FLASH, 1024, "rom");
  const ram = cpu.mapMemory(RAM, 2048, "ram");
  (start === RAM ? ram : flash).set(binaries[sources.indexOf(code)]);
  new DataView(ram.buffer).setUint32(DATA - RAM, DATA, true);
  [DATA, FLASH, 0].forEach((value, register) => cpu.set(register, value));
  cpu.set(Register.Sp, RAM + 2000);
  cpu.set(Register.Pc, start);
  return cpu;
}

function cyclesOf(cpu: Cpu) {
  expect(cpu.run()).toBe(Stop.Halted);
  const wfi = 1;
  return cpu.cycles - wfi;
}

test.each(PROGRAMS)("%s takes %i cycles", (code, inRam, inFlash = inRam) => {
  expect([RAM, FLASH].map((start) => cyclesOf(ready(code, start)))).toEqual([inRam, inFlash]);
});

describe("the loop of nop, subs and bne", () => {
  test("takes the 6 cycles a turn that were measured on an F103", () => {
    // The last turn does not branch.
    expect(cyclesOf(ready(LOOP, FLASH))).toBe(1 + 6 * 999 + 3);
  });

  test("takes 4 with no wait states", () => {
    const cpu = ready(LOOP, FLASH);
    cpu.waitStates = 0;
    expect(cyclesOf(cpu)).toBe(1 + 4 * 999 + 3);
  });

  test("has the same count and profile when it is stopped on the way", () => {
    const cpu = ready(LOOP, FLASH);
    const [cycles, instructions] = [cpu.profile(FLASH, 1024, "cycles"), cpu.profile(FLASH, 1024)];
    cpu.clockUnit = "cycles";
    cpu.deadline = 600;
    expect([cpu.run(), cpu.cycles]).toEqual([Stop.Deadline, 601]);
    cpu.deadline = Infinity;
    expect(cyclesOf(cpu)).toBe(1 + 6 * 999 + 3);
    expect([cycles[2], instructions[2]]).toEqual([6 * 998 + 3, 3 * 999]);
  });
});

test.each(UNALIGNED)("refuses %s", (code) => {
  const cpu = ready(code, FLASH);
  expect([cpu.run(), cpu.stopDetail]).toEqual([Stop.Unaligned, DATA + 2]);
});

test("a program that changes its own code in RAM runs the new code", () => {
  const cpu = ready(SELF_CHANGING, RAM);
  expect([cpu.run(), cpu.get(2)]).toEqual([Stop.Halted, 1 + 5]);
});

test("single words and half-words may be unaligned", () => {
  expect(ready(ALLOWED, FLASH).run()).toBe(Stop.Halted);
});
