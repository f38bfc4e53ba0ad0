// The heap behind `new`, strings and arrays. The compiler calls these functions by name.
import { blockBytesFor, HEADER_BYTES, linkOf, sizeOf } from "./blocks";
import { Roots } from "./collector";
import { collect, findBlock, RUN_BYTES, Space, takeIfFree } from "./space";

export function __new(size: usize, id: u32): usize {
  let block = Space.next;
  const next = block + blockBytesFor(size);
  if (next <= Space.runEnd && size < RUN_BYTES) Space.next = next;
  else block = findBlock(size);
  store<u32>(block, id);
  store<u32>(block, size, 4);
  return block + HEADER_BYTES;
}

function resizeInPlace(object: usize, size: usize): bool {
  if (object < __heap_base) return false;
  const bytes = blockBytesFor(sizeOf(object));
  const more = <isize>(blockBytesFor(size) - bytes);
  if (more > 0 && !takeIfFree(object - HEADER_BYTES + bytes, more)) return false;
  store<u32>(object - 4, size);
  return true;
}

export function __renew(old: usize, size: usize): usize {
  let object = (Roots.growing = old);
  if (!resizeInPlace(old, size)) {
    object = __new(size, load<u32>(old - HEADER_BYTES));
    memory.copy(object, old, min(size, sizeOf(old)));
  }
  Roots.growing = 0;
  return object;
}

export function __alloc(size: usize): usize {
  return (Roots.unmanaged = __new(size, Roots.unmanaged));
}

/** The next collection takes the block back. */
export function __free(freed: usize): void {
  let before: usize = 0;
  for (let kept = Roots.unmanaged; kept; before = kept, kept = load<usize>(linkOf(kept))) {
    if (kept != freed) continue;
    const after = load<usize>(linkOf(kept));
    if (before) store<usize>(linkOf(before), after);
    else Roots.unmanaged = after;
    return;
  }
}

export function __realloc(old: usize, size: usize): usize {
  const block = __alloc(size);
  if (old) memory.copy(block, old, min(size, sizeOf(old)));
  __free(old);
  return block;
}

export function __collect(): void {
  collect();
}

/* eslint-disable @typescript-eslint/no-unused-vars -- A collection is never left half done. */
export function __link(parent: usize, child: usize, expectMultiple: bool): void {}
