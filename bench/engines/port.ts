/** The port as the console has it: the executor of the fixed set, and the cart as data. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { compileExecutor } from "../../scripts/c-tools/compile-executor.ts";
import { GENERATED } from "../../scripts/executor/index.ts";
import { checkTailCalls } from "../../scripts/c-tools/tail-calls.ts";
import { PORT_SOURCE } from "../../scripts/executor/wasm3-source.ts";
import { BENCH_SOURCE, CFLAGS, WARNINGS, buildImage, type Image } from "./image.ts";
import { type Subject, importsIn, parameterNames, prototype } from "./subject.ts";

function glueInC(subject: Subject): string {
  const { bytes, workBytes, exports, entries } = subject.cart;
  const cases = importsIn(subject).map((signature) => {
    const call = `${signature.name}(${parameterNames(signature).map((_, i) => `arguments[${i}]`)})`;
    return `case ${signature.index}: return ${signature.returnsValue ? call : `${call}, 0`};`;
  });
  const wrappers = exports.map((signature) => {
    const values = parameterNames(signature);
    const call = `executor_call(${entries[signature.name]}, ${values.length > 0 ? `(const int32_t[]){${values}}` : "0"})`;
    return `${prototype(signature, "cart_")} { ${signature.returnsValue ? "return " : ""}${call}; }`;
  });
  return `${GENERATED}
#define WORK_BYTES ${workBytes}
static _Alignas(2) const uint8_t packed[] = {${bytes.join(",")}};
#define IMPORT_CASES ${cases.join(" ")}
${wrappers.join("\n")}
`;
}

export function buildPortImage(subject: Subject, folder: string, moreFlags: string[] = []): Image {
  writeFileSync(join(folder, "port_glue.h"), glueInC(subject));
  const before = [...CFLAGS, ...WARNINGS, "-c"];
  const executor = compileExecutor("arm-none-eabi-gcc", { before, after: moreFlags });
  const flags = [...WARNINGS, `-I${PORT_SOURCE}`];
  const engine = { source: join(BENCH_SOURCE, "port_engine.c"), flags };
  const image = buildImage(subject, [engine, executor], folder);
  checkTailCalls(image.elf);
  return image;
}
