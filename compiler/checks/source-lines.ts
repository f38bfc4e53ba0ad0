// From an offset in a cart's Wasm to a line of its source.
import { SourceMap } from "node:module";
import { Op, type Wasm, type WasmFunction } from "../wasm/reader.ts";

/** The standard library and the console's, whose lines say nothing about the cart. */
const LIBRARY = "~lib/";

export class SourceLines {
  /** By each instruction's offset. The library's functions have none. */
  private readonly places = new Map<number, string>();

  constructor(
    private readonly wasm: Wasm,
    sourceMap: string,
  ) {
    const map = new SourceMap(JSON.parse(sourceMap));
    const placeOf = (offset: number, from: number): string | undefined => {
      const entry = map.findEntry(0, offset);
      if (!("originalSource" in entry) || entry.generatedColumn < from) return undefined;
      const { originalSource: file, originalLine } = entry;
      return !file || file.startsWith(LIBRARY) ? undefined : `${file}:${originalLine + 1}`;
    };
    // What was inlined from the library, or made by the optimiser, belongs to the line before it.
    for (const { code } of wasm.functions) {
      const own = code.map(({ at }) => placeOf(at, code[0].at));
      let place = own.find(Boolean);
      code.forEach(({ at }, index) => {
        if ((place = own[index] ?? place)) this.places.set(at, place);
      });
    }
  }

  /** Like `index.ts:95`, unless the offset lies in the library. */
  at(offset: number): string | undefined {
    return this.places.get(offset);
  }

  /** The nearest of the cart's own lines that calls a function, directly or through the library. */
  callerOf(callee: WasmFunction): string | undefined {
    const reached = new Set([callee.index]);
    for (const target of reached) {
      for (const { index, code } of this.wasm.functions) {
        const call = code.find(({ op, operands }) => op === Op.Call && operands[0] === target);
        if (call && this.at(call.at)) return this.at(call.at);
        if (call) reached.add(index);
      }
    }
    return undefined;
  }
}
