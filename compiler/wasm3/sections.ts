/** What wasm3's parser gets wrong: it keeps only three names of a function, and misreads segments. */
import { FUNCTION_KIND, type Reader, readWasm, SectionId } from "../wasm/reader.ts";
import { refuse } from "./refusal.ts";

const [PLAIN_SEGMENT, PASSIVE_FLAG] = [0, 1];

/** Each exported function's index, by its name. */
export function exportedFunctions(wasm: Uint8Array): Map<string, number> {
  const functions = readWasm(wasm).exports.filter(({ kind }) => kind === FUNCTION_KIND);
  return new Map(functions.map(({ name, index }) => [name, index]));
}

/** Reads up to a segment's contents. wasm3 knows only the plain kind, of Wasm 1.0. */
function checkSegment(reader: Reader, what: string): void {
  const flags = reader.number();
  if (flags & PASSIVE_FLAG) refuse("the cart", `it has a passive ${what} segment`);
  if (flags !== PLAIN_SEGMENT) refuse("the cart", `its ${what} segment is newer than Wasm 1.0`);
  reader.expression();
}

export function checkSegments(wasm: Uint8Array): void {
  const { sections } = readWasm(wasm);
  const [elements, data] = [SectionId.Element, SectionId.Data].map((id) =>
    sections.get(id)?.copy(),
  );
  elements?.list((reader) => {
    checkSegment(reader, "element");
    reader.list(() => reader.number());
  });
  data?.list((reader) => {
    checkSegment(reader, "data");
    reader.take(reader.number());
  });
}
