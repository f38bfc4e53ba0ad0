// What a browser's developer tools need to show a cart as its source: names, and a source map.
import { encode, type SourceMapSegment } from "@jridgewell/sourcemap-codec";
import { Reader } from "../wasm/reader.ts";
import { customSection, joined, sized, unsigned } from "../wasm/writer.ts";
import type { Guarded } from "./guard.ts";

/** The parts of a name section that the guard leaves true, and that the optimiser keeps. */
const [FUNCTION_NAMES, GLOBAL_NAMES] = [1, 7];
const FOLDERS = /[^<,:/]*\//g;

/** It stands for all code without a line. The tools are told to step over it. */
const LIBRARY = {
  file: "(library)",
  text: "// The library's code, and the simulator's checks. Step out to get back to the cart.\n",
};

export interface Original {
  name: string;
  wasm: Uint8Array<ArrayBuffer>;
  sources: ReadonlyMap<string, string>;
}

function namesOf({ wasm }: Original): number[] {
  const [section] = WebAssembly.Module.customSections(new WebAssembly.Module(wasm), "name");
  const reader = new Reader(new Uint8Array(section), 0, section.byteLength);
  const parts: number[][] = [];
  while (reader.at < reader.end) {
    const [id, part] = [reader.byte(), reader.take(reader.number())];
    if (id !== FUNCTION_NAMES && id !== GLOBAL_NAMES) continue;
    const names = new Reader(part, 0, part.length).list((entry) => [
      ...unsigned(entry.number()),
      ...sized(Buffer.from(entry.name().replace(FOLDERS, ""))),
    ]);
    parts.push([id, ...sized(joined([unsigned(names.length), ...names]))]);
  }
  return joined(parts);
}

/** A Wasm module is one line to a source map, with a column for each byte. */
function sourceMapOf({ lines }: Guarded, { name, sources }: Original): string {
  const files = [LIBRARY.file];
  const segments = lines.map(({ offset, place = `${LIBRARY.file}:1` }): SourceMapSegment => {
    const [, file, line] = /^(.*):(\d+)$/.exec(place)!;
    if (!files.includes(file)) files.push(file);
    return [offset, files.indexOf(file), Number(line) - 1, 0];
  });
  return JSON.stringify({
    version: 3,
    // The tools keep a breakpoint by its file's address, so that must be the same in each build.
    sources: files.map((file) => `cart:///${name}/${file}`),
    sourcesContent: files.map((file) => sources.get(file) ?? LIBRARY.text),
    ignoreList: [0],
    names: [],
    mappings: encode([segments]),
  });
}

/** The same code at the same offsets, so traps still find their lines. */
export function withDebugInfo(guarded: Guarded, original: Original): Uint8Array {
  const map = Buffer.from(sourceMapOf(guarded, original)).toString("base64");
  const url = Buffer.from(`data:application/json;base64,${map}`);
  return Buffer.concat([
    guarded.bytes,
    customSection("name", Buffer.from(namesOf(original))),
    customSection("sourceMappingURL", Buffer.concat([Buffer.from(unsigned(url.length)), url])),
  ]);
}
