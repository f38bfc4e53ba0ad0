// Where a cart's static data lies. It must be asked before the module is optimised, while there is
// still a segment for all of it, zeros too.
import type { DeclaredElement, Element, Program } from "assemblyscript";
import type binaryen from "assemblyscript/binaryen";

export interface StaticData {
  /** Where it ends and the heap may begin; a multiple of 4. */
  staticBytes: number;
  /** Its largest piece, with the line of the top-level variable that holds it, if one does. */
  largestData: { start: number; bytes: number; place?: string };
}

/** Binaryen's types still have these two under their former names. */
interface DataSegments {
  getNumDataSegments(): number;
  getDataSegmentInfo(segment: binaryen.DataSegmentRef): binaryen.MemorySegmentInfo;
}

export function placeOf(element?: Element): string | undefined {
  const { range } = (element as DeclaredElement | undefined)?.declaration ?? {};
  return range && `${range.source.normalizedPath}:${range.source.lineAt(range.start)}`;
}

export function staticDataOf(
  tools: typeof binaryen,
  module: binaryen.Module,
  program: Program,
): StaticData {
  const named = module as binaryen.Module & DataSegments;
  const segments = Array.from({ length: named.getNumDataSegments() }, (_, index) => {
    const { offset, data } = named.getDataSegmentInfo(module.getDataSegmentByIndex(index));
    return { start: offset, end: offset + data.byteLength, bytes: data.byteLength };
  });
  const end = Math.max(program.options.memoryBase, ...segments.map((segment) => segment.end));
  const [largest] = segments.toSorted((a, b) => b.bytes - a.bytes);
  // An array's own header follows its elements.
  const reach = (segments[segments.indexOf(largest) + 1] ?? largest)?.end;
  const [holder] = Array.from({ length: module.getNumGlobals() }, (_, index) => {
    const { name, init } = tools.getGlobalInfo(module.getGlobalByIndex(index));
    const value = init ? (tools.getExpressionInfo(init) as binaryen.ConstInfo).value : NaN;
    return { name, address: name.startsWith("~lib/") ? NaN : Number(value) };
  })
    .filter(({ address }) => address >= largest?.start && address < reach)
    .sort((a, b) => a.address - b.address);
  const place = placeOf(program.elementsByName.get(holder?.name));
  const { start = 0, bytes = 0 } = largest ?? {};
  return { staticBytes: (end + 3) & ~3, largestData: { start, bytes, place } };
}
