import type { MemoryMap } from "../../boards/board.ts";
import { segmentsOf } from "../../boards/memory.ts";

const BYTES_PER_RECORD = 16;
const SEGMENT_BYTES = 0x10000;
const Kind = { Data: 0, End: 1, UpperAddress: 4 };

const DIGITS = Array.from({ length: 0x100 }, (_, byte) =>
  byte.toString(16).padStart(2, "0").toUpperCase(),
);

function record(kind: number, address: number, data: number[] | Uint8Array): string {
  let text = ":";
  let sum = 0;
  const put = (byte: number): void => {
    text += DIGITS[byte & 0xff];
    sum += byte;
  };
  [data.length, address >> 8, address, kind].forEach(put);
  data.forEach(put);
  put(-sum);
  return `${text}\r\n`;
}

/** The text of a `.hex` file that puts an image into flash, and leaves the save pages out. */
export function intelHex(bin: Uint8Array, memory: MemoryMap): string {
  let text = "";
  for (const { address: start, bytes } of segmentsOf(bin, memory)) {
    for (let offset = 0; offset < bytes.length; offset += BYTES_PER_RECORD) {
      const address = start + offset;
      if (address % SEGMENT_BYTES === 0) {
        text += record(Kind.UpperAddress, 0, [address >> 24, address >> 16]);
      }
      text += record(Kind.Data, address, bytes.subarray(offset, offset + BYTES_PER_RECORD));
    }
  }
  return text + record(Kind.End, 0, []);
}
