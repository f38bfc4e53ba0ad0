import type { Wasm } from "./wasm/reader.ts";

/** What the build exports from a cart that has a heap. No name in AssemblyScript has a space. */
export enum HeapExport {
  /** A function that collects the garbage, and gives the bytes that are live. */
  Collect = "heap collect",
  /** A function that gives the heap's size. */
  Bytes = "heap bytes",
  /** A global: the address above which the heap has nothing, and a recursion's stack may lie. */
  Top = "heap top",
  /** A global in which the host keeps the size of that stack, at the end of memory. */
  StackBytes = "heap stack bytes",
}

/** The indices of those two globals, if the cart has a heap. */
export function heapGlobalsOf({ exports }: Wasm): { top: number; stackBytes: number } | undefined {
  const [top, stackBytes] = [HeapExport.Top, HeapExport.StackBytes].map((wanted) =>
    exports.find(({ name }) => name === wanted),
  );
  return top && stackBytes && { top: top.index, stackBytes: stackBytes.index };
}
