// Each instruction alone, on thousands of hard values: as Arm code this checks libgcc's routines.
import { expect, test } from "vitest";
import { Random } from "../../sim/console/random.ts";
import type { Action } from "../../scripts/tune/runner.ts";
import { playOnV8 } from "../../scripts/tune/v8-reference.ts";
import { IS_FULL } from "../support/sweep.ts";
import { markingNan, withCanonicalNans } from "./number-writer.ts";
import { bitsOf, conversionsTo, INSTRUCTIONS, NUMBER_TYPES, type NumberType } from "./numbers.ts";
import { assemble, call, expectSameLines, packed, PAGE_BYTES } from "./support.ts";
import { playOnArm, playOnHost } from "./support.ts";

const ROUNDS = IS_FULL ? 40 : 1;
const PAIRS = 1500;
const PAIR_BYTES = 16;
/** An instruction that can trap gets a call for each pair, and so fewer pairs. */
const RISKY_PAIRS = 150;

type Type = NumberType | "i32";
const TYPES: Type[] = ["i32", ...NUMBER_TYPES];

const CASES = [
  ...NUMBER_TYPES.flatMap((from) =>
    Object.entries(INSTRUCTIONS[from]).flatMap(([kind, verbs]) =>
      verbs.map((verb) => ({
        name: `${from}.${verb}`,
        from,
        to: kind === "comparisons" ? "i32" : from,
        count: kind === "unary" ? 1 : 2,
      })),
    ),
  ),
  ...TYPES.flatMap((to) => conversionsTo(to).map((one) => ({ ...one, to, count: 1 }))),
];
const exportOf = (name: string) => name.replace(".", "_");

/** Each export takes the pairs between two addresses, and gives a hash of all the results' bits. */
const MODULE = `(module (memory (export "memory") 1 1) ${CASES.map(({ name, from, to, count }) => {
  const operands = [0, 8].slice(0, count).map((at) => `(${from}.load offset=${at} (local.get 0))`);
  return `(func (export "${exportOf(name)}") (param i32 i32) (result i32) (local $hash i32)
    (loop
      (${to}.store (i32.const 65528) ${markingNan(name, operands.join(" "))})
      (local.set $hash (i32.add (i32.mul (i32.rotl (local.get $hash) (i32.const 5)) (i32.const 0x9e3779b1))
        (i32.add (i32.load (i32.const 65528)) (i32.mul (i32.load (i32.const 65532)) (i32.const 7)))))
      (br_if 0 (i32.lt_u (local.tee 0 (i32.add (local.get 0) (i32.const ${PAIR_BYTES}))) (local.get 1))))
    (local.get $hash))`;
}).join("\n")})`;

function pairsOf(type: Type, random: Random) {
  const bits = BigUint64Array.from({ length: 2 * PAIRS }, () => bitsOf(type, random));
  // Numbers that are equal, or nearly, cancel.
  for (let at = 0; at < bits.length; at += 20) bits[at + 1] = bits[at] ^ BigInt(random.below(4));
  // libgcc alone rounds some differences wrongly when the exponents are 33 apart.
  for (let at = 2; type === "f64" && at < bits.length; at += 20) {
    const exponent = BigInt(random.pick([33, 34, 35, 1023, 2046, 2047]));
    bits[at] = (exponent << 52n) | BigInt(random.below(2) << random.below(22));
    const gap = BigInt(Math.min(32 + random.below(3), Number(exponent)));
    bits[at + 1] = (bits[at + 1] & ~(0x7ffn << 52n)) | ((exponent - gap) << 52n);
  }
  return new Uint8Array(bits.buffer);
}

function round(seed: number): Action[] {
  const random = new Random(seed);
  return TYPES.flatMap((type): Action[] => [
    { kind: "write", address: 0, bytes: pairsOf(type, random) },
    ...CASES.filter(({ from }) => from === type).flatMap(({ name }) =>
      /trunc_f|div_|rem_/.test(name)
        ? Array.from({ length: RISKY_PAIRS }, (_, pair) =>
            call(exportOf(name), pair * PAIR_BYTES, 0),
          )
        : [call(exportOf(name), 0, PAIRS * PAIR_BYTES)],
    ),
  ]);
}

test("every instruction on i64, f32 and f64 gives V8's bits and traps, on both machines", () => {
  const rounds = Array.from({ length: ROUNDS }, (_, seed) => round(seed));
  const session: Action[] = [{ kind: "instantiate" }, ...rounds.flat()];
  const expected = playOnV8(assemble(withCanonicalNans(MODULE)), PAGE_BYTES, session);
  expect(expected).toContain("trap: integer overflow");
  expect(expected).toContain("trap: divide by zero");

  const subject = packed(assemble(MODULE), PAGE_BYTES);
  expectSameLines(playOnHost(subject, session).lines, expected, session);
  expectSameLines(playOnArm(subject, session), expected, session);
});
