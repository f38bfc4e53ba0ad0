/** Runs the executor on the build machine, through firmware/wasm3/host/runner.c. */
import { join } from "node:path";
import { run } from "../c-tools/run-program.ts";
import { compileExecutor } from "../c-tools/compile-executor.ts";
import type { Host, PackedCart } from "../../compiler/pack-cart.ts";
import type { Operation } from "../../compiler/pack/operation.ts";
import { executorSource, functionsOf } from "../executor/index.ts";
import { PORT_SOURCE } from "../executor/wasm3-source.ts";

/**
 * One thing that a host does. A call prints its last result and a digest of every result and every
 * import call so far, or else its trap; `memory` takes all of memory into the digest and prints it.
 */
export type Action =
  | { kind: "instantiate" }
  | { kind: "write"; address: number; bytes: Uint8Array }
  | { kind: "call"; name: string; args: number[]; times: number }
  | { kind: "memory" };

export interface Played {
  lines: string[];
  /** For each trap, all that `executor_trace` gave. */
  traces: number[][];
  /** How many times the instruction at each address ran. */
  counts: Map<number, number>;
}

function counted(values: ArrayLike<number>): string {
  return [values.length, ...Array.from(values)].join(" ");
}

function actionAsText(action: Action, cart: PackedCart): string {
  switch (action.kind) {
    case "instantiate":
      return "i";
    case "write":
      return `w ${action.address} ${counted(action.bytes)}`;
    case "call": {
      const { returnsValue } = cart.exports.find(({ name }) => name === action.name)!;
      const args = counted(action.args.map((value) => value | 0));
      return `c ${cart.entries[action.name]} ${Number(returnsValue)} ${action.times} ${args}`;
    }
    case "memory":
      return "m";
  }
}

export type Runner = (cart: PackedCart, host: Host, session: Action[]) => Played;

/** Compiles the executor, by default of the whole catalogue, and gives a way to play sessions on it. */
export function buildRunner(flags: string[], operations?: readonly Operation[]): Runner {
  const functions = functionsOf(operations);
  const args = [...flags, join(PORT_SOURCE, "host", "runner.c")];
  const runner = compileExecutor(args, operations && executorSource(operations));
  return (cart, { imports, memoryBytes }, session) => {
    const input = [
      counted(cart.bytes),
      counted(cart.opcodes.map((name) => functions.indexOf(name))),
      counted(imports.map(({ parameters }) => parameters)),
      `${cart.workBytes} ${memoryBytes}`,
      ...session.map((action) => actionAsText(action, cart)),
    ].join("\n");
    const played: Played = { lines: [], traces: [], counts: new Map() };
    for (const line of run(runner, [], { input }).split("\n").slice(0, -1)) {
      const [word, ...numbers] = line.split(" ");
      if (word === "ran") played.counts.set(Number(numbers[0]), Number(numbers[1]));
      else if (word === "trace") played.traces.push(numbers.map(Number));
      else played.lines.push(line);
    }
    return played;
  };
}
