/** wasm3 as shipped: the same source, unpatched, with the smallest settings that run the cart. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { GENERATED, parameterNames, prototype } from "../../port/emit/header.ts";
import type { Program, Signature } from "../../port/program.ts";
import { WASM3_SOURCE } from "../../port/wasm3-source.ts";
import { BENCH_SOURCE, WARNINGS, buildImage } from "./image.ts";
import type { Image } from "./image.ts";

const UNITS = ["bind", "code", "compile", "core", "env", "function", "module", "parse"];

/** What wasm3 itself chooses for a Blue Pill, less floats. */
const SETTINGS = [
  "-DNDEBUG",
  "-Dd_m3HasFloat=0",
  "-Dd_m3NoFloatDynamic=0",
  "-Dd_m3CascadedOpcodes=0",
  "-Dd_m3VerboseErrorMessages=0",
  "-Dd_m3MaxConstantTableSize=64",
  "-Dd_m3MaxFunctionStackHeight=128",
  "-Dd_m3CodePageAlignSize=1024",
];

/** The cart's imports return nothing. */
function importInC(signature: Signature): string {
  const names = parameterNames(signature);
  return `static m3ApiRawFunction(raw_${signature.name}) {
  (void)runtime, (void)_ctx, (void)_mem;
  ${names.map((name) => `m3ApiGetArg(int32_t, ${name});`).join(" ")}
  ${signature.name}(${names.join(", ")});
  m3ApiSuccess();
}`;
}

function exportInC(signature: Signature): string {
  const pointers = parameterNames(signature).map((name) => `&${name}, `);
  const result = `int32_t result;
  check(m3_GetResults(found_${signature.name}, 1, (const void *[]){&result}));
  return result;`;
  return `static IM3Function found_${signature.name};
${prototype(signature, "cart_")} {
  check(m3_Call(found_${signature.name}, ${pointers.length}, (const void *[]){${pointers.join("")}NULL}));
  ${signature.returnsValue ? result : ""}
}`;
}

function glueInC(wasm: Uint8Array, { imports, exports }: Program): string {
  const declared = WebAssembly.Module.imports(new WebAssembly.Module(new Uint8Array(wasm)));
  const links = imports.map(({ index, name }) => {
    const { module, name: field } = declared[index];
    return `  check(m3_LinkRawFunction(module, "${module}", "${field}", NULL, raw_${name}));`;
  });
  const finds = exports.map(
    ({ name }) => `  check(m3_FindFunction(&found_${name}, runtime, "${name}"));`,
  );
  return `${GENERATED}
static const uint8_t wasm[] = {${wasm.join(",")}};
${[...imports.map(importInC), ...exports.map(exportInC)].join("\n")}
static void link_imports(IM3Module module) {\n${links.join("\n")}\n}
static void find_exports(void) {\n${finds.join("\n")}\n}
`;
}

export function buildStockImage(wasm: Uint8Array, program: Program, folder: string): Image {
  writeFileSync(join(folder, "stock_glue.h"), glueInC(wasm, program));
  const flags = [...SETTINGS, "-isystem", WASM3_SOURCE];
  const engine = { source: join(BENCH_SOURCE, "stock_engine.c"), flags: [...flags, ...WARNINGS] };
  const wasm3 = UNITS.map((unit) => ({
    source: join(WASM3_SOURCE, `m3_${unit}.c`),
    flags: [...flags, "-w"],
  }));
  return buildImage(program, [engine, ...wasm3], folder);
}
