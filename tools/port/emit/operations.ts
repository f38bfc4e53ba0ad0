/** Writes each operation as a C function: its parts' bodies in a row, with the operands filled in. */
import { IMPORT_PREFIX, WRITTEN_OPERAND } from "../pack/lower.ts";
import type { Operation, Part } from "../pack/operation.ts";
import { JUMP } from "../program.ts";
import type { Signature } from "../program.ts";
import type { Wasm3Bodies } from "./wasm3-bodies.ts";

const OPERAND_MACRO = /\b(slot|slot_ptr|immediate) \(([^)]*)\)/g;

/** The operations that the port rewrites, written with wasm3's macros. control.h has the rest. */
function ownBody({ name, encodings }: Part, imports: Signature[]): string | undefined {
  if (name === JUMP) return "{ pc_t target = immediate (pc_t); jumpOp (target); }";
  if (name === "BranchTable") return "{ branch_by_table(slot (u32)); return DISPATCH(); }";
  if (name === "Return") {
    const result = encodings.length > 0 ? "accumulator = slot (u32); " : "";
    return `{ ${result}leave(); return DISPATCH(); }`;
  }
  if (name === "Call") {
    const copies = encodings.slice(0, -1).map((_, index) => `set_argument(${index}, slot (u32)); `);
    return `{ ${copies.join("")}return call(); }`;
  }
  const imported = imports.find((signature) => IMPORT_PREFIX + signature.name === name);
  if (!imported) return undefined;
  const call = `${imported.name}(${encodings.map(() => "slot (i32)").join(", ")})`;
  return `{ ${imported.returnsValue ? `_r0 = ${call}` : call}; nextOp (); }`;
}

/** Reads the operands into variables, in order, and has the body's macros name those. */
function withOperands({ name, encodings }: Part, body: string): string {
  const reads: string[] = [];
  const filled = body.replace(OPERAND_MACRO, (_, macro: string, type: string) => {
    const position = reads.length;
    const variable = `o${position}`;
    const { value, place } = encodings[position];
    if (position === WRITTEN_OPERAND[name]) {
      reads.push(`${type} *${variable} = (${type} *)${place};`);
      return macro === "slot_ptr" ? variable : `*${variable}`;
    }
    reads.push(`${type === "pc_t" ? "i32" : type} ${variable} = ${value};`);
    if (type === "pc_t") return `_pc + ${variable}`;
    return macro === "slot_ptr" ? `&${variable}` : variable;
  });
  if (reads.length !== encodings.filter(({ value }) => value).length) {
    throw new Error(`op_${name} does not take the operands that wasm3's compiler gave it.`);
  }
  return `{ ${reads.join(" ")}\n    ${filled.replace(/\s+/g, " ")} }`;
}

export function operationInC(
  operation: Operation,
  isHot: boolean,
  wasm3: Wasm3Bodies,
  imports: Signature[],
): string {
  const parts = operation.parts.map((part, index) => {
    const next = index + 1 < operation.parts.length ? `part${index + 1}` : "done";
    const body = withOperands(part, ownBody(part, imports) ?? wasm3.operation(part.name))
      .replace(/nextOp \(\)/g, `goto ${next}`)
      .replace(/jumpOp \((\w+)\);/g, "{ _pc = $1; goto done; }");
    return `part${index}:\n  ${body}\n`;
  });
  const body = `${parts.join("")}done:\n  DISPATCH();\n`.replaceAll(
    "DISPATCH",
    isHot ? "dispatch" : "shared_dispatch",
  );
  const register = operation.discardsRegister
    ? `  u32 _r0 = accumulator;\n${body}`
    : body.replace(/\b_r0\b/g, "accumulator");
  return `static void op_${operation.name}(void) {\n${register}}\n`;
}
