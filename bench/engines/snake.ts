/** A cart for which the operations were not chosen. */
import { join } from "node:path";
import binaryen from "assemblyscript/binaryen";
import { Report, STICK_RANGE } from "../../assembly/console/contract.ts";
import { compileCart } from "../../compiler/index.ts";
import { chipCartOf } from "../../compiler/link/chip-cart.ts";
import { ROOT } from "../../compiler/paths.ts";
import { playOnV8 } from "../../scripts/tune/v8-reference.ts";
import type { Action } from "../../scripts/tune/runner.ts";
import { hostFor } from "../../scripts/tune/tetris-sessions.ts";
import type { Game } from "./game.ts";
import { subjectOf } from "./subject.ts";

/** As in the example. */
const FIELD = { columns: 16, rows: 19, start: { x: 3, y: 9 }, moveMs: 160 };
const MOVES = 600;

/** A round trip through every place: down and up the columns, and back along the top row. */
function wayFrom(x: number, y: number): [dx: number, dy: number] {
  if (y === 0) return x > 0 ? [-1, 0] : [0, 1];
  if (x % 2 === 0) return y < FIELD.rows - 1 ? [0, 1] : [1, 0];
  return y > 1 || x === FIELD.columns - 1 ? [0, -1] : [1, 0];
}

/** The harness answers every import with a digest, but the heap must learn its real size. */
function withMemoryBytes(wasm: Uint8Array, bytes: number): Uint8Array {
  const module = binaryen.readBinary(wasm);
  module.setFeatures(binaryen.Features.BulkMemory | binaryen.Features.SignExt);
  const { name } = Array.from({ length: module.getNumFunctions() }, (_, index) =>
    binaryen.getFunctionInfo(module.getFunctionByIndex(index)),
  ).find(({ base }) => base === "memoryBytes")!;
  module.removeFunction(name);
  module.addFunction(name, binaryen.none, binaryen.i32, [], module.i32.const(bytes));
  return module.emitBinary();
}

/** The snake goes twice round its field, steered by the stick, and is drawn after each move. */
export async function snakeGame(): Promise<Game> {
  const cart = await compileCart(join(ROOT, "examples", "snake"));
  const call = (name: string, args: number[] = [], times = 1): Action => ({
    kind: "call",
    name,
    args,
    times,
  });
  const session: Action[] = [{ kind: "instantiate" }, call("start", [1]), call("draw")];
  let { x, y } = FIELD.start;
  for (let move = 0; move < MOVES; move++) {
    const [dx, dy] = wayFrom(x, y);
    session.push(call("sticks", [dx * STICK_RANGE, -dy * STICK_RANGE]));
    session.push(call("step", [0], FIELD.moveMs), call("draw"));
    [x, y] = [x + dx, y + dy];
  }
  const { memoryBytes } = chipCartOf(cart);
  const wasm = withMemoryBytes(cart.wasm, memoryBytes);
  const host = hostFor(wasm, memoryBytes);
  const lines = playOnV8(wasm, memoryBytes, session);
  if (!(parseInt(lines.at(-2)!) & Report.Redraw)) throw new Error("The benchmark's snake died.");
  return { ...subjectOf(wasm, host), session: [...session, { kind: "memory" }] };
}
