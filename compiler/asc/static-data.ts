// Where a cart's static data lies. It must be asked before the module is optimised, while there is
// still a segment for all of it, zeros too.
import type { DeclaredElement, Element, Program } from "assemblyscript";
import type binaryen from "assemblyscript/binaryen";

export interface StaticData {
  /** Where it ends and the heap may begin; a multiple of 4. */
  staticBytes: number;
  /** The largest first, each with the line of the top-level variable that holds it, if one does. */
  dataPieces: { start: number; bytes: number; place?: string }[];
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
  const variables = Array.from({ length: module.getNumGlobals() }, (_, index) => {
    const { name, init } = tools.getGlobalInfo(module.getGlobalByIndex(index));
    const value = init ? (tools.getExpressionInfo(init) as binaryen.ConstInfo).value : NaN;
    const element = program.elementsByName.get(name);
    return { element, address: name.startsWith("~lib/") ? NaN : Number(value) };
  })
    // A small number, such as an enum's member, is not meant as an address.
    .filter(({ element, address }) => address >= 0 && holdsData(element))
    .sort((a, b) => a.address - b.address);
  const dataPieces = segments.map(({ start, end, bytes }, index) => {
    // An array's own header follows its elements.
    const reach = segments[index + 1]?.end ?? end;
    const holder = variables.find(({ address }) => address >= start && address < reach);
    return { start, bytes, place: placeOf(holder?.element) };
  });
  return { staticBytes: (end + 3) & ~3, dataPieces: dataPieces.sort((a, b) => b.bytes - a.bytes) };
}

function holdsData(element?: Element): boolean {
  const { range } = (element as DeclaredElement | undefined)?.declaration ?? {};
  return /memory\.data|ascii|["'`[]/.test(`${range ?? ""}`);
}
