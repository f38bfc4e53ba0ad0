// An error that the firmware and the model share would pass every other test.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CONTROLLERS } from "../../boards/index.ts";
import * as model from "../../sim/board/chip/registers.ts";
import { run } from "../../scripts/c-tools/run-program.ts";
import { ROOT } from "../../compiler/paths.ts";
import st from "./stm32f103x6.json" with { type: "json" };

const HEADER = join(ROOT, "firmware/stm32f103.h");
const CMSIS = join(ROOT, "node_modules/@xpack-3rd-party/arm-cmsis-core/CMSIS/Core/Include");
const header = readFileSync(HEADER, "utf8");

const stValue = (name: string) => Number(st.values[name]);
const stOffset = (type: string, member: string) => 4 * st.layouts[type].split(" ").indexOf(member);

/** Has the Arm compiler check that each C expression, over the firmware's header, has its value. */
function checkInC(facts: [expression: string, value: number][]) {
  const assertions = facts.map(
    ([expression, value]) => `_Static_assert((${expression}) == ${value >>> 0}U, "${expression}");`,
  );
  const input = ["#include <stddef.h>", `#include "stm32f103.h"`, ...assertions].join("\n");
  const includes = ["-I", join(ROOT, "firmware"), "-isystem", CMSIS];
  run("arm-none-eabi-gcc", ["-mcpu=cortex-m3", ...includes, "-fsyntax-only", "-xc", "-"], {
    input,
  });
}

const { BASE, OFFSETS, SysTick, SCB, CoreDebug, field, ...bitsOf } = model;
const { SysTick: sysTickBase, SCB: scbBase, CoreDebug: debugBase, ...stBases } = BASE;
const { SysTick: sysTickOffsets, SCB: scbOffsets, CoreDebug: debugOffsets, ...stOffsets } = OFFSETS;

test("the model's addresses and bits are ST's", () => {
  for (const [name, base] of Object.entries(stBases))
    expect(base, name).toBe(stValue(`${name}_BASE`));
  for (const [type, offsets] of Object.entries(stOffsets)) {
    for (const [member, offset] of Object.entries(offsets)) {
      expect(offset, `${type}.${member}`).toBe(stOffset(type, member));
    }
  }
  for (const [type, bits] of Object.entries(bitsOf)) {
    for (const [name, value] of Object.entries(bits)) {
      expect(value, `${type}_${name}`).toBe(stValue(`${type}_${name}`));
    }
  }
  expect(field(0x1d8400, model.RCC.CFGR_PLLMULL)).toBe(7);
});

test("the model's core registers are those of Arm's core_cm3.h", () => {
  const core = [
    ["SysTick", sysTickBase, sysTickOffsets, SysTick],
    ["SCB", scbBase, scbOffsets, SCB],
    ["CoreDebug", debugBase, debugOffsets, CoreDebug],
  ] as const;
  checkInC(
    core.flatMap(([type, base, offsets, bits]) => [
      [`${type}_BASE`, base],
      ...Object.entries(offsets).map(([name, at]) => [`offsetof(${type}_Type, ${name})`, at]),
      ...Object.entries(bits).map(([name, value]) => [`${type}_${name}_Msk`, value]),
    ]),
  );
});

test("every number and structure in the firmware's header is ST's", () => {
  const names = [...header.matchAll(/^#define ([A-Z]\w+) (?!\(\()/gm)].map(([, name]) => name);
  expect(names.length).toBeGreaterThan(50);
  expect(names.filter((name) => !(name in st.values))).toEqual([]);
  const members = [...header.matchAll(/struct \{([^}]+)\} (\w+)_TypeDef/g)].flatMap(
    ([, body, type]) =>
      body
        .match(/\b[A-Z]\w*/g)
        .map((member) => [`offsetof(${type}_TypeDef, ${member})`, stOffset(type, member)]),
  );
  expect(members.length).toBeGreaterThan(50);
  checkInC([...names.map((name) => [name, stValue(name)]), ...members]);
});

test("a wrong value would be noticed", () => {
  expect(() => checkInC([["RCC_BASE", 0x40021400]])).toThrow("RCC_BASE");
});

test.each(CONTROLLERS)("$name has the chip's memory map", ({ memory }) => {
  expect(memory.flashStart).toBe(stValue("FLASH_BASE"));
  expect(memory.flashStart + memory.flashBytes - 1).toBe(stValue("FLASH_BANK1_END"));
  expect(memory.ramStart).toBe(stValue("SRAM_BASE"));
});
