import { Reader } from "./reader.ts";

/** Parts of a name section. */
export enum Named {
  Functions = 1,
  Globals = 7,
}

const FOLDERS = /[^<,:/]*\//g;

/** By index, and without their files: `Robot#drive`. */
export function namesIn(wasm: Uint8Array, wanted: Named): Map<number, string> {
  const module = new WebAssembly.Module(wasm as Uint8Array<ArrayBuffer>);
  const [section] = WebAssembly.Module.customSections(module, "name");
  for (
    const reader = new Reader(new Uint8Array(section), 0, section.byteLength);
    reader.at < reader.end;
  ) {
    const [id, part] = [reader.byte(), reader.take(reader.number())];
    if (id !== wanted) continue;
    const names = new Reader(part, 0, part.length);
    return new Map(names.list((entry) => [entry.number(), entry.name().replace(FOLDERS, "")]));
  }
  return new Map();
}
