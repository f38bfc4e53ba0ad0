import { HeapExport } from "../../compiler/heap-exports.ts";
import type { CartHost } from "./host.ts";

export interface HeapUse {
  /** What the cart can still reach, with each object's header. */
  liveBytes: number;
  heapBytes: number;
}

/** Nothing for a cart without a heap. The cart is left as it was, so asking changes no replay. */
export function heapUseOf(host: CartHost): HeapUse | undefined {
  const added = host.exports as unknown as Partial<Record<HeapExport, () => number>>;
  const { [HeapExport.Collect]: collect, [HeapExport.Bytes]: bytes } = added;
  if (!collect || !bytes) return undefined;
  return host.withoutEffect(() => ({ liveBytes: collect(), heapBytes: bytes() }));
}
