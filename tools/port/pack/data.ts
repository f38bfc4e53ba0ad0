const MAX_COUNT = 0xff;
/** A new run costs two bytes, so a gap no longer than that stays inside a run. */
const LONGEST_KEPT_GAP = 2;

/** Memory's non-zero bytes as runs: a count of zeros to skip, a count of bytes, and those bytes. */
export function packData(memory: Uint8Array): number[] {
  const packed: number[] = [];
  const end = memory.findLastIndex((byte) => byte !== 0) + 1;
  const isGap = (at: number): boolean =>
    memory.subarray(at, at + LONGEST_KEPT_GAP + 1).every((byte) => byte === 0);
  let at = 0;
  do {
    const gapStart = at;
    while (at < end && at - gapStart < MAX_COUNT && memory[at] === 0) at++;
    const start = at;
    while (at < end && at - start < MAX_COUNT && !isGap(at)) at++;
    packed.push(start - gapStart, at - start, ...memory.subarray(start, at));
  } while (at < end);
  return [...packed, 0, 0];
}
