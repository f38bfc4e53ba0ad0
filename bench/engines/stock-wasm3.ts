/** wasm3 as shipped: the same source, unpatched, with the smallest settings that run the cart. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { GENERATED } from "../../scripts/executor/index.ts";
import type { Signature } from "../../compiler/wasm3/program.ts";
import { WASM3_SOURCE } from "../../scripts/executor/wasm3-source.ts";
import { BENCH_SOURCE, WARNINGS, buildImage, type Image } from "./image.ts";
import { type Subject, importsIn, parameterNames, prototype, wasmForChip } from "./subject.ts";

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

function importInC(signature: Signature): string {
  const names = parameterNames(signature);
  const call = `${signature.name}(${names.join(", ")})`;
  return `static m3ApiRawFunction(raw_${signature.name}) {
  (void)runtime, (void)_ctx, (void)_sp, (void)_mem;
  ${signature.returnsValue ? "m3ApiReturnType(int32_t);" : ""}
  ${names.map((name) => `m3ApiGetArg(int32_t, ${name});`).join(" ")}
  ${signature.returnsValue ? `m3ApiReturn(${call});` : `${call}; m3ApiSuccess();`}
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

function glueInC(subject: Subject): string {
  const [wasm, imports, { exports }] = [wasmForChip(subject), importsIn(subject), subject.cart];
  const links = imports.map(({ index, name }) => {
    const { module, name: field } = subject.host.imports[index];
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

export function buildStockImage(subject: Subject, folder: string): Image {
  writeFileSync(join(folder, "stock_glue.h"), glueInC(subject));
  const flags = [...SETTINGS, "-isystem", WASM3_SOURCE];
  const engine = { source: join(BENCH_SOURCE, "stock_engine.c"), flags: [...flags, ...WARNINGS] };
  const wasm3 = UNITS.map((unit) => ({
    source: join(WASM3_SOURCE, `m3_${unit}.c`),
    flags: [...flags, "-w"],
  }));
  return buildImage(subject, [engine, ...wasm3], folder);
}
