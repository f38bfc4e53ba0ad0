/**
 * Takes the bodies of wasm3's operations out of m3_exec.h. The C preprocessor expands all its macros
 * but those that fetch an operand or go on to the next operation, which are the port's to fill in.
 */
import { run } from "../c-tools/run-program.ts";
import { readPatched, type Patch } from "./wasm3-source.ts";

const SETTINGS = `
#define M3_COMPILE_OPCODES
#define INT_MAX 2147483647
#define INT_MIN (-INT_MAX - 1)
#define d_m3HasFloat 1
#define and &&
#define or ||
#define M3_LIKELY(x) (x)
#define M3_UNLIKELY(x) (x)
#define M3_BSWAP_i8(x)
#define M3_BSWAP_u8(x)
#define M3_BSWAP_i16(x)
#define M3_BSWAP_u16(x)
#define M3_BSWAP_i32(x)
#define m3StackCheck()
#define m3MemData(memory) linear_memory
`;

const HELPERS = "rotl32 rotr32 rotl64 rotr64 min_f32 max_f32 min_f64 max_f64".split(" ");

const INCLUDES = /^#\s*include .*$/gm;

const EXEC_PATCHES: Patch[] = [
  { find: INCLUDES, replace: "", count: 6 },
  // Keep these macros in the bodies.
  { find: /^#\s*define (immediate|slot|slot_ptr|nextOp|jumpOp)\(.*$/gm, replace: "", count: 7 },
  { find: /^\s*#define newTrap\(.*$/gm, replace: "", count: 2 },
  // Check loads and stores in 32 bits: a sum that carries is out of bounds.
  { find: /u64 operand = (\(u32\) _r0|slot \(u32\));/g, replace: "u32 operand = $1;", count: 6 },
  {
    find: /operand \+= offset;/g,
    replace: "if (__builtin_add_overflow (operand, offset, &operand)) d_outOfBounds;",
    count: 6,
  },
  {
    find: /operand \+ (sizeof \(\w+\)) <= _mem->length/g,
    replace: "in_memory (operand, $1)",
    count: 6,
  },
  { find: /u64 (source|destination) = /g, replace: "u32 $1 = ", count: 3 },
  {
    find: /(source|destination) \+ size <= _mem->length/g,
    replace: "span_in_memory ($1, size)",
    count: 3,
  },
  // Let the length of a copy or a fill be any operand.
  { find: /u32 size = \(u32\) _r0;/g, replace: "u32 size = slot (u32);", count: 2 },
  // numbers.h says why libgcc's sum is not enough.
  { find: /\w+ \(f64, Add, +\+\)/g, replace: "d_m3OpFunc_f (f64, Add, sum_f64)", count: 1 },
  {
    find: /\w+ \(f64, Subtract, +-\)/g,
    replace: "d_m3OpFunc_f (f64, Subtract, difference_f64)",
    count: 1,
  },
];

export interface Wasm3Bodies {
  /** The body, braces included, of the form of an operation that takes every operand from a slot. */
  operation(name: string): string;
  /** The functions of m3_math_utils.h that the operations call. */
  helpers: string;
}

function braced(text: string, from: number): string {
  const start = text.indexOf("{", from);
  let end = start + 1;
  for (let depth = 1; depth > 0; end++) {
    if (text[end] === "{") depth++;
    if (text[end] === "}") depth--;
  }
  return text.slice(start, end);
}

export function readWasm3Bodies(): Wasm3Bodies {
  const input = [
    SETTINGS,
    readPatched("m3_math_utils.h", [{ find: INCLUDES, replace: "", count: 4 }]),
    readPatched("m3_exec.h", EXEC_PATCHES),
  ].join("\n");
  // -undef hides the build machine's architecture from wasm3's conditionals.
  const text = run("cc", ["-E", "-P", "-undef", "-w", "-x", "c", "-"], { input });
  const find = (pattern: RegExp): RegExpExecArray => {
    const match = pattern.exec(text);
    if (!match) throw new Error(`wasm3's source has nothing like ${pattern}.`);
    return match;
  };
  const helpers = HELPERS.map((name) => {
    const head = find(new RegExp(`\\w+ ${name}\\(.*?\\)`));
    return `INLINE ${head[0]} ${braced(text, head.index)}`;
  });
  return {
    operation: (name) => braced(text, find(new RegExp(`d_m3Op\\s*\\(${name}(_s+|_r_s)?\\)`)).index),
    helpers: helpers.join("\n"),
  };
}
