// The header that a cart begins with in flash, for both the loader's C and the writer.
import type { StopMessage } from "../cart-info.ts";
import { wordCrc } from "./word-crc.ts";
import { CONTRACT_EXPORTS } from "../contract-functions.ts";
import { header, hex, lowerSnake } from "../headers/c-text.ts";

/** "CART" in flash. */
const CART_MAGIC = 0x54524143;

/** Each field's bytes, in order. Those up to the set's hash keep their places in every version. */
const FIELDS = {
  magic: 4,
  /** Of the `checkedWords` words that follow it, which reach to the cart's end. */
  crc: 4,
  checkedWords: 4,
  contractVersion: 4,
  /** Of the operations that its opcodes stand for. */
  setHash: 4,
  id: 4,
  /** The executor's part of the RAM. The cart's memory follows. */
  workBytes: 2,
  memoryBytes: 2,
  /** Where the packed code and data begin, from the start of the header. */
  packedAt: 2,
  colourCount: 1,
  patternCount: 1,
  /** Whether `receive` has a result. */
  receiveAnswers: 2,
  /** The stop message ends where the packed code begins. */
  stopMessageBytes: 1,
  stopMessageIsLine: 1,
} as const;

export type CartHeader = Record<keyof typeof FIELDS, number>;
type Derived =
  | "magic"
  | "crc"
  | "checkedWords"
  | "packedAt"
  | "colourCount"
  | "patternCount"
  | "stopMessageBytes"
  | "stopMessageIsLine";

export interface CartContents extends Omit<CartHeader, Derived> {
  /** In the order of the contract's exports; 0 for one that the cart lacks. */
  entries: readonly number[];
  /** RGB565. */
  palette: readonly number[];
  /** A byte for each row, with the leftmost pixel in the highest bit. */
  patterns: readonly (readonly number[])[];
  sprites?: readonly Uint8Array[];
  stopMessage?: StopMessage;
  packed: Uint8Array;
}

export function cartHeaderInC(): string {
  return header(
    "compiler/link/cart-header.ts",
    { CART_MAGIC: hex(CART_MAGIC) },
    "typedef struct {",
    ...Object.entries(FIELDS).map(([name, bytes]) => `  uint${8 * bytes}_t ${lowerSnake(name)};`),
    `  uint16_t entries[${CONTRACT_EXPORTS.length}];`,
    "  uint16_t palette[]; // the patterns follow it, and then the sprites",
    "} CartHeader;",
  );
}

function littleEndian(value: number, bytes: number): Buffer {
  const buffer = Buffer.alloc(bytes);
  buffer.writeUIntLE(value >>> 0, 0, bytes);
  return buffer;
}

const padded = (bytes: Uint8Array, unit: number): Buffer =>
  Buffer.concat([bytes], Math.ceil(bytes.length / unit) * unit);

/** The cart as it lies in flash, and its CRC. */
export function writeCart(contents: CartContents): { bytes: Uint8Array; crc: number } {
  const { entries, palette, patterns, sprites = [], stopMessage, packed } = contents;
  const halfWords = [...entries, ...palette].map((value) => littleEndian(value, 2));
  const [rows, stop] = [patterns.flat(), stopMessage?.bytes ?? []];
  const art = [...halfWords, padded(Buffer.from(rows), 2), ...sprites];
  const tables = Buffer.concat([...art, Buffer.alloc(stop.length % 2), Buffer.from(stop)]);
  const packedAt = Object.values<number>(FIELDS).reduce((sum, size) => sum + size) + tables.length;
  const checkedFrom = FIELDS.magic + FIELDS.crc;
  const values: CartHeader = {
    ...contents,
    magic: CART_MAGIC,
    crc: 0,
    checkedWords: Math.ceil((packedAt + packed.length - checkedFrom) / 4),
    packedAt,
    colourCount: palette.length,
    patternCount: patterns.length,
    stopMessageBytes: stop.length,
    stopMessageIsLine: Number(stopMessage?.isLine ?? false),
  };
  const fields = Object.entries(FIELDS).map(([name, bytes]) =>
    littleEndian(values[name as keyof CartHeader], bytes),
  );
  const bytes = padded(Buffer.concat([...fields, tables, packed]), 4);
  const crc = wordCrc(bytes.subarray(checkedFrom));
  bytes.writeUInt32LE(crc, FIELDS.magic);
  return { bytes, crc };
}
