/** The cart as native code, by Debian's wasm2c, with its bounds and stack checks on. */
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "../../scripts/c-tools/run-program.ts";
import { GENERATED } from "../../scripts/executor/index.ts";
import { BENCH_SOURCE, WARNINGS, buildImage, type Image } from "./image.ts";
import { type Subject, importsIn, parameterNames, prototype, wasmForChip } from "./subject.ts";

/** Copied, because the rest of that folder is not for Arm. */
const RUNTIME_HEADER = "/usr/include/wasm-rt.h";

function glueInC(subject: Subject): string {
  const importsInC = importsIn(subject).map((signature) => {
    const { module, name } = subject.host.imports[signature.index];
    const names = parameterNames(signature);
    const parameters = [`struct Z_${module}_instance_t *host`, ...names.map((a) => `u32 ${a}`)];
    const call = `${signature.name}(${names.map((a) => `(int32_t)${a}`).join(", ")})`;
    return `void Z_${module}Z_${name}(${parameters.join(", ")}) { (void)host; ${call}; }`;
  });
  const exportsInC = subject.cart.exports.map((signature) => {
    const args = ["&instance", ...parameterNames(signature).map((a) => `(u32)${a}`)];
    const call = `Z_cartZ_${signature.name}(${args.join(", ")})`;
    return `${prototype(signature, "cart_")} { ${signature.returnsValue ? "return (int32_t)" : ""}${call}; }`;
  });
  return [GENERATED, ...importsInC, ...exportsInC, ""].join("\n");
}

export function buildWasm2cImage(
  subject: Subject,
  optimisation: "-Os" | "-O2",
  folder: string,
): Image {
  const [input, source] = [join(folder, "cart.wasm"), join(folder, "translated.c")];
  writeFileSync(input, wasmForChip(subject));
  run("wasm2c", [input, "--module-name=cart", "-o", source]);
  copyFileSync(RUNTIME_HEADER, join(folder, "wasm-rt.h"));
  writeFileSync(join(folder, "wasm2c_glue.h"), glueInC(subject));
  const engine = { source: join(BENCH_SOURCE, "wasm2c_engine.c"), flags: WARNINGS };
  return buildImage(subject, [engine, { source, flags: [optimisation, "-DNDEBUG", "-w"] }], folder);
}
