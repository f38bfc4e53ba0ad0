/**
 * Compresses the first contents of the cart's RAM; data.h expands them. Each byte is a bit that says
 * whether it is zero and, if it is not, its eight bits. Each bit is coded by the odds that the bits
 * in its place have had so far (binary asymmetric numeral systems).
 */

export const DATA_CODING = {
  /** Odds are in 256ths, and move this many halvings of the way towards each bit. */
  ADAPTATION_SHIFT: 3,
  /** The coder's state stays at or above this. */
  LOWEST_STATE: 1 << 16,
  /** Below this are the places of the bits of a byte. Here and above: is it zero, after one or not. */
  ZERO_PLACE: 256,
};

const { ADAPTATION_SHIFT, LOWEST_STATE, ZERO_PLACE } = DATA_CODING;

/** Each bit, as its share of the 256: where that begins, and how wide it is. */
function shares(data: Uint8Array): { start: number; width: number }[] {
  const oddsOfOne = new Uint8Array(ZERO_PLACE + 2).fill(128);
  const all: ReturnType<typeof shares> = [];
  const add = (place: number, bit: number): void => {
    const odds = oddsOfOne[place];
    const width = bit ? odds : 256 - odds;
    all.push({ start: bit ? 0 : odds, width });
    const move = (256 - width) >> ADAPTATION_SHIFT;
    oddsOfOne[place] += bit ? move : -move;
  };
  data.forEach((byte, at) => {
    add(ZERO_PLACE + (data[at - 1] ? 1 : 0), byte ? 1 : 0);
    for (let shift = 7; byte > 0 && shift >= 0; shift--) {
      add((0x100 | byte) >> (shift + 1), (byte >> shift) & 1);
    }
  });
  return all;
}

export function packData(data: Uint8Array): Uint8Array {
  const reversed: number[] = [];
  let state = LOWEST_STATE;
  const flush = (below: number): void => {
    for (; state >= below; state >>= 8) reversed.push(state & 0xff);
  };
  for (const { start, width } of shares(data).reverse()) {
    flush(width * LOWEST_STATE);
    state = (Math.floor(state / width) << 8) + (state % width) + start;
  }
  flush(1);
  return Uint8Array.from(reversed.reverse());
}
