/** Writes each operation as a C function: its parts' bodies in a row, with the operands filled in. */
import { WRITTEN_OPERAND, leaves, setsRegister } from "../../compiler/pack/lower.ts";
import { nameInC } from "../../compiler/pack/operation.ts";
import type { Encoding } from "../../compiler/pack/encodings.ts";
import type { Operation } from "../../compiler/pack/operation.ts";
import { givesHighHalf, wordsOf } from "../../compiler/wasm3/program.ts";
import type { Wasm3Bodies } from "./wasm3-bodies.ts";

type Reader = Pick<Encoding, "value" | "place">;

const OPERAND_MACRO = /\b(slot|slot_ptr|immediate) \(([^)]*)\)/g;

/** The operations that the port writes itself, with wasm3's macros and control.h's functions. */
const OWN_BODIES: Record<string, string | undefined> = {
  Branch: "pc_t target = immediate (pc_t); jumpOp (target);",
  BranchTable: "pc_t target = case_of(slot (u32), _pc + 1); jumpOp (target);",
  Call: "_pc += 2; return call(code_at(u16_at(_pc - 2)));",
  Return: "_pc = pop_return(); advance = 0; goto done;",
  Import:
    "call_import(immediate (u32), slot_ptr (u32)); _pc = pop_return(); advance = 0; goto done;",
  Save: "if (!save(slot_ptr (u32), immediate (u32))) newTrap (m3Err_trapStackOverflow); nextOp ();",
  Restore: "restore(slot_ptr (u32), immediate (u32)); nextOp ();",
  NoFunction: "newTrap (m3Err_trapNoFunction);",
  Stage: "_pc += LENGTH; return stage(slot (u32));",
};

/** How each of the operation's operands is read, and how many bytes they take in all. */
function readersOf({ parts, isLink }: Operation): {
  readers: Reader[];
  length: number;
  prelude: string;
} {
  const readers: Reader[] = [];
  let [length, prelude] = [0, ""];
  const encodings = parts.flatMap((part) => part.encodings);
  for (const encoding of encodings) {
    let [value, place] = [encoding.value, encoding.place].map((c) => c?.replace("@", `${length}`));
    // For all that GCC knows a store changes the code, so it would fetch a repeated operand again.
    if (isLink && encodings.some(({ repeats }) => repeats === readers.length)) {
      prelude += `  Word *const repeated${readers.length} = ${place};\n`;
      place = `repeated${readers.length}`;
      value = `*${place}`;
    }
    readers.push(encoding.repeats === undefined ? { value, place } : readers[encoding.repeats]);
    if (typeof encoding.length === "number") length += encoding.length;
  }
  return { readers, length, prelude };
}

/** A value of one of wasm3's types, from its words. A shift's count has only its low one. */
function valueOf(type: string, words: (string | undefined)[]): string {
  return /^f|64/.test(type)
    ? `${type}_of(${words[0]}${wordsOf(type) > 1 ? `, ${words[1] ?? 0}` : ""})`
    : words[0]!;
}

/** A float, or a value of 64 bits, is worked out in its own type and then put into words. */
function withResult(name: string, body: string): string {
  const type = name.slice(0, "f32".length);
  if (!givesHighHalf(name) && !body.includes("_fp0")) return body;
  const finish = `_r0 = ${type}_result(result); nextOp ();`;
  return `{ ${type} result; ${body.replace(/\b_(r|fp)0\b/g, "result").replace("nextOp ();", finish)} }`;
}

/** Reads the operands into variables, in order, and has the body's macros name those. */
function withOperands(name: string, body: string, readers: Reader[]): string {
  const reads: string[] = [];
  let taken = 0;
  const filled = body.replace(OPERAND_MACRO, (_, macro: string, type: string) => {
    const position = taken;
    taken += position === 0 && /Shift|Rot/.test(name) ? 1 : wordsOf(type);
    const variable = `o${position}`;
    const { place } = readers[position];
    const value = valueOf(
      type,
      readers.slice(position, taken).map((reader) => reader.value),
    );
    const isPlace =
      position === WRITTEN_OPERAND[name] || (macro === "slot_ptr" && name in OWN_BODIES);
    const read = isPlace ? `Word *${variable} = ${place};` : `${type} ${variable} = ${value};`;
    reads.push(read);
    if (isPlace) return macro === "slot_ptr" ? variable : `*${variable}`;
    return macro === "slot_ptr" ? `&${variable}` : variable;
  });
  if (taken !== readers.filter(({ value }) => value).length) {
    throw new Error(`op_${name} does not take the operands that the set gives it.`);
  }
  // A field need not be aligned.
  return `{ ${reads.join(" ")}\n    ${filled.replace(/\s+/g, " ").replace("u32 * dst", "Word * dst")} }`;
}

/** A link steps past itself before it tests, which leaves nothing to do on either way out. */
function branchingOff(body: string): string {
  return body
    .replace("\n", " _pc += LENGTH + 1;\n")
    .replace(/nextOp \(\);/g, "return next_link();")
    .replace(/jumpOp \(\w+\);/g, "return take_branch();");
}

export function operationInC(operation: Operation, wasm3: Wasm3Bodies): string {
  const { parts, discardsRegister, isHot, isLink } = operation;
  const last = parts.at(-1)!;
  const runsOn = isLink && !leaves(last);
  const branchesOff = isLink && /If|Branch/.test(last.name);
  const { readers, length, prelude } = readersOf(operation);
  const texts = parts.map((part, index) => {
    const source = OWN_BODIES[part.name] ?? withResult(part.name, wasm3.operation(part.name));
    const body = withOperands(part.name, source, readers.splice(0, part.encodings.length));
    const next = index + 1 < parts.length ? `goto part${index + 1};` : "goto done;";
    const linked = (branchesOff && part === last ? branchingOff(body) : body)
      .replace(/nextOp \(\);/g, next)
      .replace(/jumpOp \((\w+)\);/g, "{ advance = $1 - _pc; goto done; }");
    return `part${index}:\n  ${linked}\n`;
  });
  const changesRegister = parts.some(({ name }) => setsRegister(name) || name === "Import");
  const copy = changesRegister && !discardsRegister ? "copy_register(); " : "";
  const end = runsOn ? "_pc++; next_link();" : isHot ? `${copy}dispatch();` : "shared_dispatch();";
  const body =
    `${prelude}  ptrdiff_t advance = LENGTH;\n${texts.join("")}done:\n  _pc += advance;\n  ${end}\n`.replaceAll(
      "LENGTH",
      `${length}`,
    );
  const register = discardsRegister
    ? `  u32 _r0 = accumulator;\n${body}`
    : body.replace(/\b_r0\b/g, "accumulator");
  return `${isLink ? "LINK" : "OPERATION"} ${nameInC(operation)}(void) {\n${register}}\n`;
}
