// What a browser's developer tools need to show a cart as its source: names, and a source map.
import { encode, type SourceMapSegment } from "@jridgewell/sourcemap-codec";
import { Named, namesIn } from "../wasm/names.ts";
import { customSection, joined, sized, unsigned } from "../wasm/writer.ts";
import type { Guarded } from "./guard.ts";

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

function nameSectionOf({ originals }: Guarded, { wasm }: Original): number[] {
  const functions = namesIn(wasm, Named.Functions);
  const parts: [Named, [number, string | undefined][]][] = [
    [Named.Functions, originals.map((original, index) => [index, functions.get(original)])],
    [Named.Globals, [...namesIn(wasm, Named.Globals)]],
  ];
  return parts.flatMap(([id, names]) => {
    const entries = names.map(([index, name = ""]) =>
      [unsigned(index), sized(Buffer.from(name))].flat(),
    );
    return [id, ...sized(joined([unsigned(entries.length), ...entries]))];
  });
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
    customSection("name", Buffer.from(nameSectionOf(guarded, original))),
    customSection("sourceMappingURL", Buffer.concat([Buffer.from(unsigned(url.length)), url])),
  ]);
}
