/** The cart that an engine runs, and cart.h: the functions through which the harness drives it. */
import binaryen from "assemblyscript/binaryen";
import { GENERATED } from "../../scripts/executor/index.ts";
import { type Host, type PackedCart, packCart } from "../../compiler/pack-cart.ts";
import type { Signature } from "../../compiler/wasm3/program.ts";

export interface Subject {
  wasm: Uint8Array;
  /** It offers the module's own imports, in their order. */
  host: Host;
  cart: PackedCart;
}

export function subjectOf(wasm: Uint8Array, host: Host): Subject {
  return { wasm, host, cart: packCart(wasm, host) };
}

/** The port leaves out what only the desktop calls, so in fairness the other engines may too. */
export function wasmForChip({ wasm, host }: Subject): Uint8Array {
  const module = binaryen.readBinary(wasm);
  module.setFeatures(binaryen.Features.BulkMemory | binaryen.Features.SignExt);
  for (const { name, kind } of WebAssembly.Module.exports(
    new WebAssembly.Module(new Uint8Array(wasm)),
  )) {
    if (kind !== "memory" && !host.exports.includes(name)) module.removeExport(name);
  }
  module.runPasses(["remove-unused-module-elements"]);
  return module.emitBinary();
}

/** By their names in C. */
export function importsIn({ host }: Subject): Signature[] {
  return host.imports.map((offer, index) => ({ ...offer, index, name: `import_${index}` }));
}

export function parameterNames({ parameters }: Signature): string[] {
  return Array.from({ length: parameters }, (_, index) => `a${index}`);
}

export function prototype(signature: Signature, prefix = ""): string {
  const parameters = parameterNames(signature).map((name) => `int32_t ${name}`);
  const result = signature.returnsValue ? "int32_t" : "void";
  return `${result} ${prefix}${signature.name}(${parameters.join(", ") || "void"})`;
}

export function headerInC(subject: Subject): string {
  return `${GENERATED}
#pragma once

#include <stdint.h>

#define MEMORY_BYTES ${subject.host.memoryBytes}u

// The engine defines these.
void cart_instantiate(void);
${subject.cart.exports.map((signature) => `${prototype(signature, "cart_")};`).join("\n")}

// The harness defines the rest.
${importsIn(subject)
  .map((signature) => `${prototype(signature)};`)
  .join("\n")}
_Noreturn void cart_trapped(const char *cause);
`;
}
