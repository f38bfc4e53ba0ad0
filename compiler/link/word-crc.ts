/** What the chip's CRC unit gives: CRC-32/MPEG-2, fed one little-endian word at a time. */
export function wordCrc(bytes: Uint8Array): number {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let crc = ~0;
  for (let offset = 0; offset < bytes.length; offset += 4) {
    crc ^= words.getInt32(offset, true);
    for (let bit = 0; bit < 32; bit++) crc = (crc << 1) ^ (crc < 0 ? 0x04c11db7 : 0);
  }
  return crc >>> 0;
}
