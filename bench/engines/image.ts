/** Links an engine with the harness, for a bare Cortex-M3. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Symbols } from "../../compiler/link/symbols.ts";
import { run } from "../../scripts/c-tools/run-program.ts";
import { GENERATED } from "../../scripts/executor/index.ts";
import type { Signature } from "../../compiler/wasm3/program.ts";
import { PORT_SOURCE } from "../../scripts/executor/wasm3-source.ts";
import { type Subject, headerInC, importsIn, parameterNames, prototype } from "./subject.ts";

export const BENCH_SOURCE: string = join(PORT_SOURCE, "bench");

/** Every engine is compiled as the firmware is: for size. */
export const CFLAGS: string[] = [
  "-mcpu=cortex-m3",
  "-mthumb",
  "-Os",
  "-flto",
  "-ffunction-sections",
  "-fdata-sections",
];
export const WARNINGS: string[] = ["-Wall", "-Wextra", "-Wconversion", "-Werror"];

export interface Unit {
  source: string;
  flags: string[];
}

export interface Image {
  elf: string;
  flash: Uint8Array;
  symbols: Symbols;
  exports: Signature[];
}

/** Out of line, so that the imports cost every engine the same. */
function importInC(signature: Signature): string {
  const writes = [signature.index, ...parameterNames(signature)].map(
    (value) => `DIGEST = ${value};`,
  );
  const result = signature.returnsValue ? " return DIGEST;" : "";
  return `__attribute__((noipa)) ${prototype(signature)} { ${writes.join(" ")}${result} }\n`;
}

export function buildImage(
  subject: Subject,
  units: Unit[],
  folder: string,
  linkFlags: string[] = [],
): Image {
  writeFileSync(join(folder, "cart.h"), headerInC(subject));
  writeFileSync(
    join(folder, "imports.h"),
    `${GENERATED}\n${importsIn(subject).map(importInC).join("")}`,
  );
  const harness = { source: join(BENCH_SOURCE, "harness.c"), flags: WARNINGS };
  const objects = [harness, ...units].map(({ source, flags }, index) => {
    const object = join(folder, `${index}.o`);
    run("arm-none-eabi-gcc", [...CFLAGS, `-I${folder}`, ...flags, "-c", source, "-o", object]);
    return object;
  });

  const called = ["bench_stop", "engine_memory", "cart_instantiate", "heap_end", "trap_cause"];
  const kept = [...called, ...subject.cart.exports.map(({ name }) => `cart_${name}`)];
  const [elf, bin] = [join(folder, "engine.elf"), join(folder, "engine.bin")];
  run("arm-none-eabi-gcc", [
    ...CFLAGS,
    ...["-nostartfiles", "--specs=nano.specs", "--specs=nosys.specs", "-Wl,--gc-sections"],
    ...["-T", join(BENCH_SOURCE, "bench.ld"), ...kept.map((name) => `-Wl,--undefined=${name}`)],
    ...[...objects, ...linkFlags, "-o", elf],
  ]);
  run("arm-none-eabi-objcopy", ["-O", "binary", elf, bin]);
  return {
    elf,
    flash: readFileSync(bin),
    symbols: new Symbols(readFileSync(elf)),
    exports: subject.cart.exports,
  };
}
