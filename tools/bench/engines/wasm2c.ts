/** The cart as native code, by Debian's wasm2c, with its bounds and stack checks on. */
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "../../exec.ts";
import { GENERATED, parameterNames, prototype } from "../../port/emit/header.ts";
import type { Program } from "../../port/program.ts";
import { BENCH_SOURCE, WARNINGS, buildImage } from "./image.ts";
import type { Image } from "./image.ts";

/** Copied, because the rest of that folder is not for Arm. */
const RUNTIME_HEADER = "/usr/include/wasm-rt.h";

function glueInC(wasm: Uint8Array, { imports, exports }: Program): string {
  const declared = WebAssembly.Module.imports(new WebAssembly.Module(new Uint8Array(wasm)));
  const importsInC = imports.map((signature) => {
    const { module, name } = declared[signature.index];
    const names = parameterNames(signature);
    const parameters = [`struct Z_${module}_instance_t *host`, ...names.map((a) => `u32 ${a}`)];
    const call = `${signature.name}(${names.map((a) => `(int32_t)${a}`).join(", ")})`;
    return `void Z_${module}Z_${name}(${parameters.join(", ")}) { (void)host; ${call}; }`;
  });
  const exportsInC = exports.map((signature) => {
    const args = ["&instance", ...parameterNames(signature).map((a) => `(u32)${a}`)];
    const call = `Z_cartZ_${signature.name}(${args.join(", ")})`;
    return `${prototype(signature, "cart_")} { ${signature.returnsValue ? "return (int32_t)" : ""}${call}; }`;
  });
  return [GENERATED, ...importsInC, ...exportsInC, ""].join("\n");
}

export function buildWasm2cImage(
  wasm: Uint8Array,
  program: Program,
  optimisation: "-Os" | "-O2",
  folder: string,
): Image {
  const [input, source] = [join(folder, "cart.wasm"), join(folder, "translated.c")];
  writeFileSync(input, wasm);
  run("wasm2c", [input, "--module-name=cart", "-o", source]);
  copyFileSync(RUNTIME_HEADER, join(folder, "wasm-rt.h"));
  writeFileSync(join(folder, "wasm2c_glue.h"), glueInC(wasm, program));
  const engine = { source: join(BENCH_SOURCE, "wasm2c_engine.c"), flags: WARNINGS };
  return buildImage(program, [engine, { source, flags: [optimisation, "-DNDEBUG", "-w"] }], folder);
}
