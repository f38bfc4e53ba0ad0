import { describe, expect, test } from "vitest";
import { objectsIn } from "../../compiler/link/catalogue.ts";
import { INTERPRETER_FOLDER } from "../../compiler/link/files.ts";
import { LINKS } from "../../compiler/operations/links.ts";
import { packLowered, prepare } from "../../compiler/pack-cart.ts";
import { nameInC } from "../../compiler/pack/operation.ts";
import { playOnV8 } from "../../scripts/tune/v8-reference.ts";
import { PAGE_BYTES, assemble, call, expectSameLines, packed, playOnArm } from "./support.ts";

test("every link can be copied: it has no data beside its code, and jumps to no other", () => {
  const { symbols } = objectsIn(INTERPRETER_FOLDER).get("interpreter")!;
  const sections = new Map(symbols.map(({ name, section }) => [name, section!]));
  for (const name of LINKS.map(nameInC)) {
    const { alignment, relocations } = sections.get(name)!;
    expect(alignment, name).toBe(2);
    for (const { symbol } of relocations) {
      expect(symbol.name, name).toMatch(/^(next_link|take_branch|shared_dispatch|m3Err_\w+)$/);
    }
  }
});

describe("a word that is read twice", () => {
  const read = "(i32.load offset=4 (local.get $a))";
  /** What comes between the two reads, and whether the second is still needed. */
  const BETWEEN: [string, boolean][] = [
    ["", false],
    ["(i32.store offset=8 (local.get $a) (local.get $n))", false],
    ["(i32.store offset=4 (local.get $a) (local.get $n))", false],
    ["(i32.store offset=1 (local.get $a) (i32.const -1))", true],
    ["(i32.store8 offset=7 (local.get $a) (local.get $n))", true],
    ["(i32.store (local.get $b) (local.get $n))", true],
    ["(i32.store (i32.const 20) (local.get $n))", true],
    ["(memory.fill (local.get $b) (local.get $n) (i32.const 2))", true],
    ["(local.set $a (i32.add (local.get $a) (i32.const 1)))", true],
    [
      "(if (i32.and (local.get $n) (i32.const 1)) (then (i32.store (local.get $b) (local.get $n))))",
      true,
    ],
    [
      `(loop (local.set $sum (i32.add (local.get $sum) ${read})) (i32.store (local.get $b) (local.get $n))
        (br_if 0 (local.tee $n (i32.shr_u (local.get $n) (i32.const 1)))))`,
      true,
    ],
  ];
  const module = () =>
    assemble(
      `(module (memory (export "memory") 1 1) ${BETWEEN.map(
        (
          [between],
          index,
        ) => `(func (export "f${index}") (param $a i32) (param $b i32) (param $n i32) (result i32)
        (local $sum i32) (local.set $sum ${read}) ${between}
        (i32.add (i32.mul (local.get $sum) (i32.const 3)) ${read}))`,
      ).join("\n")})`,
    );

  test("is read again only if it may have changed", () => {
    const wasm = module();
    const { runs, program } = prepare(wasm, packed(wasm, PAGE_BYTES).host, true);
    const readsAgain = program.exports.map(({ index }) => {
      const items = runs.flatMap(({ routine, items }) => (routine.index === index ? items : []));
      return items.filter(({ name }) => name.includes("Load")).length > 1;
    });
    expect(readsAgain).toEqual(BETWEEN.map(([, isNeeded]) => isNeeded));
  });

  test("is what V8 reads", () => {
    const wasm = module();
    const { host } = packed(wasm, PAGE_BYTES);
    const cart = packLowered(prepare(wasm, host, true), { chainBytes: 4000 });
    const calls = BETWEEN.flatMap((_, at) => [77, 90].map((n) => call(`f${at}`, 16, 20, n + at)));
    const session = [{ kind: "instantiate" } as const, ...calls];
    expectSameLines(
      playOnArm({ wasm, host, cart }, session),
      playOnV8(wasm, PAGE_BYTES, session),
      session,
    );
  });
});
