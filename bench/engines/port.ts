/** The port as the console has it: the prebuilt operations that the cart uses, and the cart as data. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { objectsIn } from "../../compiler/link/catalogue.ts";
import { withChains } from "../../compiler/link/chains.ts";
import { readElf } from "../../compiler/link/elf/read.ts";
import { INTERPRETER_FOLDER } from "../../compiler/link/files.ts";
import { Linker } from "../../compiler/link/linker.ts";
import { appendOperationTable } from "../../compiler/link/operation-table.ts";
import { Symbols } from "../../compiler/link/symbols.ts";
import { OPEN_LINK_FLAGS } from "../../scripts/c-tools/arm-gcc.ts";
import { GENERATED } from "../../scripts/executor/index.ts";
import { PORT_SOURCE } from "../../scripts/executor/wasm3-source.ts";
import { BENCH_SOURCE, WARNINGS, buildImage, type Image } from "./image.ts";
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

export function buildPortImage(
  subject: Subject,
  folder: string,
  interpreter = INTERPRETER_FOLDER,
): Image {
  writeFileSync(join(folder, "port_glue.h"), glueInC(subject));
  const flags = [...WARNINGS, `-I${PORT_SOURCE}`];
  const engine = { source: join(BENCH_SOURCE, "port_engine.c"), flags };
  const core = buildImage(subject, [engine], folder, [
    ...OPEN_LINK_FLAGS,
    "-Wl,--undefined=cart_import",
  ]);
  const objects = withChains(objectsIn(interpreter), subject.cart.chains);
  const linker = new Linker({ core: readElf(readFileSync(core.elf)), objects });
  for (const operation of subject.cart.opcodes) linker.take(operation);
  linker.place();
  appendOperationTable(linker, "operation_table", subject.cart.opcodes);
  const { bin, elf } = linker.finish();
  writeFileSync(core.elf, elf);
  return { ...core, flash: bin, symbols: new Symbols(elf) };
}
