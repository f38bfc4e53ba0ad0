/** Plays a session on V8, and prints what runner.c would print if the port were right. */
import type { Action } from "./session.ts";

/** V8's messages, and the port's. */
const CAUSES: [RegExp, string][] = [
  [/out of bounds/, "out of bounds"],
  [/by zero/, "divide by zero"],
  [/unrepresentable/, "integer overflow"],
  [/unreachable/, "unreachable"],
  [/call stack/, "stack overflow"],
];

export function absorbInto(digest: number, value: number): number {
  const mixed = Math.imul(digest ^ value, 0x01000193);
  return mixed ^ (mixed >>> 15);
}

type Exported = (...args: number[]) => number | undefined;

/** The module must export its memory as `memory`. */
export function playOnV8(wasm: Uint8Array, memoryBytes: number, session: Action[]): string[] {
  const module = new WebAssembly.Module(new Uint8Array(wasm));
  let digest = 0;
  const absorb = (value: number): number => (digest = absorbInto(digest, value));
  const imports: Record<string, Record<string, Exported>> = {};
  WebAssembly.Module.imports(module).forEach(({ module, name }, index) => {
    (imports[module] ??= {})[name] = (...args) => {
      absorb(index);
      args.forEach(absorb);
      return digest;
    };
  });

  let exports: WebAssembly.Exports = {};
  const memory = (): Uint8Array =>
    new Uint8Array((exports.memory as WebAssembly.Memory).buffer, 0, memoryBytes);
  const play = (action: Action): string[] => {
    if (action.kind === "instantiate") exports = new WebAssembly.Instance(module, imports).exports;
    if (action.kind === "write") memory().set(action.bytes, action.address);
    if (action.kind === "memory") {
      memory().forEach(absorb);
      return [`memory ${digest >>> 0}`];
    }
    if (action.kind !== "call") return [];
    const exported = exports[action.name] as Exported;
    let result = 0;
    for (let left = action.times; left > 0; left--) {
      result = exported(...action.args) ?? 0;
      absorb(result);
    }
    return [`${result} ${digest >>> 0}`];
  };
  return session.flatMap((action) => {
    try {
      return play(action);
    } catch (error) {
      const cause = CAUSES.find(([pattern]) => pattern.test((error as Error).message));
      if (!cause) throw error;
      return [`trap: ${cause[1]}`];
    }
  });
}
