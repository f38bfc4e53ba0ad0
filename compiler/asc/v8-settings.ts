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

/** As it loads, asc fetches a little Wasm from a `data:` URL, which would load all of Node's HTTP client. */
export async function withoutHttpClient<T>(load: () => Promise<T>): Promise<T> {
  if (!isOneBuild) return load();
  const [{ fetch }, { instantiateStreaming }] = [globalThis, WebAssembly];
  Object.assign(globalThis, { fetch: (url: string) => Buffer.from(url.split(",")[1], "base64") });
  Object.assign(WebAssembly, { instantiateStreaming: WebAssembly.instantiate });
  return load().finally(() => {
    Object.assign(globalThis, { fetch });
    Object.assign(WebAssembly, { instantiateStreaming });
  });
}
