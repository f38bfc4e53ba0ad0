// A catalogue may be larger than one cart's opcodes, and than the reach of a short jump.
import { expect, test } from "vitest";
import { buildPortImage } from "../../bench/engines/port.ts";
import { Emulator } from "../../bench/engines/emulator.ts";
import { setOf } from "../../compiler/operations/index.ts";
import { asCart, prepare } from "../../compiler/pack-cart.ts";
import { pack } from "../../compiler/pack/index.ts";
import { nameInC } from "../../compiler/pack/operation.ts";
import { executorSource } from "../../scripts/executor/index.ts";
import { buildInterpreter } from "../../scripts/prebuilt/interpreter.ts";
import { Digest, play, playOnV8 } from "../../scripts/tune/v8-reference.ts";
import { assemble, call, PAGE_BYTES, packed, scratchFolder } from "./support.ts";

test("a cart that could use 300 operations takes 256 opcodes, and runs as on V8", () => {
  const numbers = Array.from({ length: 300 }, (_, index) => 1001 + 2 * index);
  const steps = numbers.map(
    (n) => `(local.set 0 (i32.rotl (i32.xor (local.get 0) (i32.const ${n})) (i32.const 5)))`,
  );
  const wasm = assemble(`(module (memory 1) (export "memory" (memory 0))
    (func (export "mix") (param i32) (result i32) ${steps.join("\n")} (local.get 0)))`);
  const subject = packed(wasm, PAGE_BYTES, ["mix"]);
  const catalogue = setOf(numbers.map((n) => `u32_Xor is${n} any, u32_Rotl is5 r`));
  const lowered = prepare(wasm, subject.host);
  const cart = asCart(lowered, pack(lowered, catalogue));
  expect(cart.opcodes.length).toBeGreaterThan(240);
  expect(cart.opcodes.length).toBeLessThanOrEqual(256);

  const folder = scratchFolder();
  const used = catalogue.filter(({ text }) => cart.opcodes.includes(nameInC({ text })));
  buildInterpreter(folder, executorSource(used));
  const image = buildPortImage({ ...subject, cart }, scratchFolder(), folder);
  const session = [{ kind: "instantiate" }, call("mix", 1), call("mix", -77)];
  const digest = new Digest();
  const lines = play(new Emulator(image, digest), digest, PAGE_BYTES, session);
  expect(lines).toEqual(playOnV8(wasm, PAGE_BYTES, session));
});
