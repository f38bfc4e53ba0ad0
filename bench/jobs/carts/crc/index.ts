// Bits: a CRC-16, bit by bit, of bytes from a xorshift generator.
let state: u32 = 1;
let result = 0;

function nextByte(): u32 {
  state ^= state << 13;
  state ^= state >> 17;
  state ^= state << 5;
  return state & 0xff;
}

export function step(): i32 {
  let crc: u32 = 0xffff;
  for (let i = 0; i < 64; i++) {
    crc ^= nextByte() << 8;
    for (let bit = 0; bit < 8; bit++) {
      crc = crc & 0x8000 ? (crc << 1) ^ 0x1021 : crc << 1;
    }
    crc &= 0xffff;
  }
  result += crc;
  return 0;
}

export function draw(): void {}

export function score(): i32 {
  return result;
}
