// A build is over before most of V8's optimising would pay, and that would double its CPU time.
import { setFlagsFromString } from "node:v8";

let isOneBuild = false;

/** For a process that builds once and ends. */
export function expectOneBuild(): void {
  isOneBuild = true;
  setFlagsFromString("--no-turbofan");
}

/** Binaryen's calls pass through a few small JavaScript functions, and those are worth optimising. */
export function optimisingJavaScript<T>(work: () => T): T {
  setFlagsFromString("--turbofan");
  const result = work();
  if (isOneBuild) expectOneBuild();
  return result;
}

/** Binaryen itself is Wasm, and stays as V8 first compiles it. A cart's Wasm need not. */
export async function withoutOptimisingWasm<T>(work: () => Promise<T>): Promise<T> {
  setFlagsFromString("--no-wasm-dynamic-tiering --no-wasm-tier-up");
  return work().finally(() => setFlagsFromString("--wasm-dynamic-tiering"));
}
