// The heap's last words. There is no room to make a string, so they are written over the marks.
import { HEADER_BYTES } from "./blocks";

/** Enough for the message with its longest numbers. */
export const MESSAGE_BYTES: usize = 128;

function putNumber(at: usize, value: usize): usize {
  let unit: usize = 1;
  while (value / unit >= 10) unit *= 10;
  for (; unit; unit /= 10, at += 2) store<u16>(at, /* 0 */ 0x30 + ((value / unit) % 10));
  return at;
}

export function abortOutOfMemory(wanted: usize, live: usize, heapBytes: usize): void {
  const form = changetype<usize>("out of memory: \0 bytes wanted, \x01 of \x02 live");
  const text = __heap_base + HEADER_BYTES;
  let end = text;
  for (let from = form; from < form + load<u32>(form - 4); from += 2) {
    const code = load<u16>(from);
    store<u16>(end, code);
    end = code > 2 ? end + 2 : putNumber(end, code == 0 ? wanted : code == 1 ? live : heapBytes);
  }
  store<u32>(text - 4, end - text);
  abort(changetype<string>(text));
}
