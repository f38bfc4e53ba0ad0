// A frame is one number, safe from noise: 0xAA, its kind, an f32, and a CRC of those six bytes.
// Both numbers go lowest byte first. Text has no 0xAA, so frames and lines can share the wire.
import { sendByte } from "rdc-tetris/console";

const START = 0xaa;
const FRAME_BYTES = 8;

export enum Kind {
  /** From the robot, to be plotted. */
  Measurement,
  /** To the robot. */
  Kp,
  Ki,
  Kd,
}

/** CRC-16/CCITT-FALSE, of a frame's first six bytes. */
function crcOf(kind: i32, bits: i32): i32 {
  let crc = addToCrc(addToCrc(0xffff, START), kind);
  for (let shift = 0; shift < 32; shift += 8) crc = addToCrc(crc, bits >> shift);
  return crc;
}

function addToCrc(crc: i32, byte: i32): i32 {
  crc ^= (byte & 0xff) << 8;
  for (let bit = 0; bit < 8; bit++) crc = crc & 0x8000 ? (crc << 1) ^ 0x11021 : crc << 1;
  return crc;
}

export function sendFrame(kind: Kind, value: f32): void {
  const bits = reinterpret<i32>(value);
  const crc = crcOf(kind, bits);
  sendByte(START);
  sendByte(kind);
  for (let shift = 0; shift < 32; shift += 8) sendByte(bits >> shift);
  sendByte(crc);
  sendByte(crc >> 8);
}

export class FrameReader {
  kind: i32 = 0;
  private bits: i32 = 0;
  private crc: i32 = 0;
  private count: i32 = 0;

  get value(): f32 {
    return reinterpret<f32>(this.bits);
  }

  /** True if this byte ends a frame, and its CRC is right. */
  take(byte: i32): bool {
    if (this.count == 0 && byte != START) return false;
    if (this.count == 1) this.kind = byte;
    else if (this.count < 6) this.bits = (this.bits >>> 8) | (byte << 24);
    else this.crc = (this.crc >>> 8) | (byte << 8);
    this.count = (this.count + 1) % FRAME_BYTES;
    return this.count == 0 && this.crc == crcOf(this.kind, this.bits);
  }
}
