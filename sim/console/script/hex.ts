// Bytes as the hexadecimal digits that scripts and captures carry.

export function isHex(text: string): boolean {
  return /^([0-9a-f]{2})+$/i.test(text);
}

export function hexOf(bytes: Iterable<number>): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function bytesOfHex(hex: string): Uint8Array {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
}

/** Zeros at the end are left out. One byte stays, to tell a block of zeros from no block. */
export function stateOfBlock(block: Uint8Array): string {
  const used = block.findLastIndex((byte) => byte !== 0) + 1;
  return hexOf(block.subarray(0, used || 1));
}
