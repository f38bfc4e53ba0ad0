/** Plays a session on any engine, V8 first of all, and prints what runner.c prints for the port. */
import type { Action } from "./runner.ts";

/** V8's messages, and the port's. */
const CAUSES: [RegExp, string][] = [
  [/table index|null function|signature/, "no such function"],
  [/out of bounds/, "out of bounds"],
  [/by zero/, "divide by zero"],
  [/unrepresentable/, "integer overflow"],
  [/unreachable/, "unreachable"],
  [/call stack/, "stack overflow"],
];

export class Trap extends Error {}

/** A hash of everything that has passed between the cart and its host; absorb() in runner.c. */
export class Digest {
  value = 0;

  absorb(word: number): void {
    const mixed = Math.imul(this.value ^ word, 0x01000193);
    this.value = mixed ^ (mixed >>> 15);
  }
}

/** Its imports give their number and arguments to a Digest, and return the digest's value. */
export interface Engine {
  instantiate(): void;
  /** The result, or 0 from a function without one. Throws a Trap. */
  call(name: string, args: number[]): number;
  memory(): Uint8Array;
}

export function play(
  engine: Engine,
  digest: Digest,
  memoryBytes: number,
  session: Action[],
): string[] {
  const act = (action: Action): string[] => {
    if (action.kind === "instantiate") engine.instantiate();
    if (action.kind === "write") engine.memory().set(action.bytes, action.address);
    if (action.kind === "memory") {
      const memory = engine.memory();
      for (let address = 0; address < memoryBytes; address++) digest.absorb(memory[address]);
      return [`memory ${digest.value >>> 0}`];
    }
    if (action.kind !== "call") return [];
    let result = 0;
    for (let left = action.times; left > 0; left--) {
      result = engine.call(action.name, action.args);
      digest.absorb(result);
    }
    return [`${result} ${digest.value >>> 0}`];
  };
  return session.flatMap((action) => {
    try {
      return act(action);
    } catch (error) {
      if (!(error instanceof Trap)) throw error;
      return [`trap: ${error.message}`];
    }
  });
}

type Exported = (...args: number[]) => number | undefined;

function withTraps<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    const cause = CAUSES.find(([pattern]) => pattern.test((error as Error).message));
    throw cause ? new Trap(cause[1]) : error;
  }
}

/** The module must export its memory as `memory`. */
export function playOnV8(wasm: Uint8Array, memoryBytes: number, session: Action[]): string[] {
  const module = new WebAssembly.Module(new Uint8Array(wasm));
  const digest = new Digest();
  const imports: Record<string, Record<string, Exported>> = {};
  WebAssembly.Module.imports(module).forEach(({ module, name }, index) => {
    (imports[module] ??= {})[name] = (...args) => {
      for (const word of [index, ...args]) digest.absorb(word);
      return digest.value;
    };
  });
  let exports: WebAssembly.Exports = {};
  const v8: Engine = {
    instantiate: () =>
      withTraps(() => (exports = new WebAssembly.Instance(module, imports).exports)),
    call: (name, args) => withTraps(() => (exports[name] as Exported)(...args) ?? 0),
    memory: () => new Uint8Array((exports.memory as WebAssembly.Memory).buffer),
  };
  return play(v8, digest, memoryBytes, session);
}
