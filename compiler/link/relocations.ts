// Writes an address into Thumb code or data. The numbers are those of "ELF for the Arm Architecture".
import type { Relocation } from "./elf/read.ts";

export const RelocationType = { Word: 2, Call: 10, Jump: 30, JumpIf: 51, ShortJump: 102 };
export const SHORT_JUMP_REACH = 2048;
/** A branch counts from this far past its own address. */
export const PC_AHEAD = 4;
const NOP = [0xf3af, 0x8000];

function halvesOfBranch({ type, symbol }: Relocation, distance: number, old: number): number[] {
  const bits = (from: number, count = 1): number => (distance >> from) & ((1 << count) - 1);
  const reach = (limit: number): void => {
    if (distance < -limit || distance >= limit)
      throw new Error(
        `A branch cannot reach ${symbol.name}. Between flash and RAM, use long_call.`,
      );
  };
  if (type === RelocationType.ShortJump) {
    reach(SHORT_JUMP_REACH);
    return [0xe000 | bits(1, 11)];
  }
  if (type === RelocationType.JumpIf) {
    reach(1 << 20);
    const condition = old & 0x03c0;
    return [
      0xf000 | (bits(20) << 10) | condition | bits(12, 6),
      0x8000 | (bits(18) << 13) | (bits(19) << 11) | bits(1, 11),
    ];
  }
  if (type !== RelocationType.Call && type !== RelocationType.Jump)
    throw new Error(`The linker knows no relocation of type ${type}, for ${symbol.name}.`);
  // So near, the two bits that extend a branch are both set.
  reach(1 << 22);
  const kind = type === RelocationType.Call ? 0xf800 : 0xb800;
  return [0xf000 | (bits(22) << 10) | bits(12, 10), kind | bits(1, 11)];
}

/**
 * `bytes` lie at `address`. The target has its Thumb bit. Without a target, a call does nothing and
 * a pointer is null.
 */
export function relocate(
  bytes: Buffer,
  address: number,
  relocation: Relocation,
  target?: number,
): void {
  const { offset, type } = relocation;
  if (type === RelocationType.Word) {
    bytes.writeUInt32LE((bytes.readUInt32LE(offset) + (target ?? 0)) >>> 0, offset);
    return;
  }
  const distance = (target ?? 0) - (address + offset + PC_AHEAD);
  const isSkipped = target === undefined && type === RelocationType.Call;
  const halves = isSkipped ? NOP : halvesOfBranch(relocation, distance, bytes.readUInt16LE(offset));
  halves.forEach((half, index) => bytes.writeUInt16LE(half, offset + 2 * index));
}
