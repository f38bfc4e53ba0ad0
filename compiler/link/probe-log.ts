// The log that a probe reads from RAM: its layout, for firmware/probe_log.c, the linker and the reader.

/** Each field's bytes, in order. Numbers are little-endian. */
export type Fields = Readonly<Record<string, 1 | 2 | 4>>;

/** In `key`, it means that a probe listens. */
export const PROBE_LOG_KEY = 0x6c7e51a9;

/** What comes before each record's bytes in the ring. */
export const RECORD = {
  /** How many steps of the game had begun. */
  step: 4,
  /** How many lines of `console.log`, and how many others, had found no room so far. */
  lostTexts: 2,
  lostLines: 2,
  count: 2,
  kind: 1,
} as const;

/** A game's block is the bytes of a `B` record. For a large one, an `A` record has these instead. */
export const BLOCK_PLACE = { address: 4, words: 4, crc: 4 } as const;

/** The variable `probe_log` begins with the next record's head, padded to whole words. These follow. */
export const CONTROL = {
  key: 4,
  /** Bytes so far. Each lies in the ring at the remainder of its number. */
  written: 4,
  /** How far `written` may go. The probe raises it by what it has read. */
  mayWrite: 4,
} as const;

/**
 * Where the log is, for a probe that has no symbols. It lies in three words of the vector table that
 * Arm leaves unused. Places count from the start of RAM.
 */
export const SIGNPOST_OFFSETS = [0x24, 0x28, 0x34];
export const SIGNPOST = {
  controlAt: 2,
  stepsAt: 2,
  ringAt: 2,
  ringBytes: 2,
  cartRamAt: 2,
  version: 2,
} as const;
/** No other program's vector table has this there. Another layout gets another number. */
export const SIGNPOST_VERSION = 0x4c01;

export const bytesOf = (fields: Fields): number =>
  Object.values<number>(fields).reduce((sum, bytes) => sum + bytes, 0);

export function packFields<Layout extends Fields>(
  fields: Layout,
  values: Record<keyof Layout, number>,
): Uint8Array<ArrayBuffer> {
  const bytes = Object.entries(fields).flatMap(([name, length]) =>
    Array.from({ length }, (_, byte) => values[name] >>> (8 * byte)),
  );
  return Uint8Array.from(bytes);
}

export function unpackFields<Layout extends Fields>(
  fields: Layout,
  bytes: Uint8Array,
): Record<keyof Layout, number> {
  let at = 0;
  const values = Object.entries(fields).map(([name, length]) => [
    name,
    bytes.subarray(at, (at += length)).reduceRight((value, byte) => 256 * value + byte, 0),
  ]);
  return Object.fromEntries(values);
}
