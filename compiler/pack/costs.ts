/** Estimates for a Cortex-M3 that runs from flash. They guide choices; the benchmark judges them. */
import { FAST_FIELD } from "./encodings.ts";
import { setsRegister } from "./lower.ts";
import type { Operation } from "./operation.ts";

const DISPATCH_CYCLES = 18;
/** To step past the operands. */
const LINK_CYCLES = 1;
export const STAGE_CYCLES = DISPATCH_CYCLES + 16;
/** To step past the operands and jump to the shared dispatch. */
const TAIL_BYTES = 5;
/** To turn the flags into 0 or 1, which a fused jump has no need of. */
const FLAG = { bytes: 6, cycles: 3 };
export const COMPARISON = /Equal|Than/;
const BODY_BYTES: [RegExp, number][] = [
  [/^Mem/, 48],
  [/Divide|Remainder/, 22],
  [/Load|Store/, 16],
  [/If/, 7],
  [/Select|Shift|Rot|Ctz|Popcnt/, 7],
  [/Return/, 3],
  [/^(Set|Copy|Branch)/, 0],
  [/./, 2.5],
];

function makesFlag({ parts, discardsRegister }: Operation, part: number): boolean {
  const next = parts.at(part + 1)?.name ?? "";
  const isOverwritten = discardsRegister || parts.slice(part + 1).some((p) => setsRegister(p.name));
  return COMPARISON.test(parts[part].name) && !(isOverwritten && /If|Select/.test(next));
}

/** The flash that the operation itself takes. */
export function price(candidate: Operation): number {
  let bytes = candidate.isLink ? 0 : TAIL_BYTES;
  candidate.parts.forEach(({ name, encodings }, part) => {
    bytes += BODY_BYTES.find(([pattern]) => pattern.test(name))![1];
    if (makesFlag(candidate, part)) bytes += FLAG.bytes;
    for (const encoding of encodings) bytes += encoding.codeBytes;
  });
  return bytes;
}

/** The bytes of each use that tuning has already agreed to, and that packing must not grudge. */
export function bytesForSpeed({ parts }: Operation): number {
  return parts.flatMap(({ encodings }) => encodings).filter((one) => one === FAST_FIELD).length;
}

/** The cycles that each part takes beyond its body, which is the same in any operation. */
export function overheads(candidate: Operation): number[] {
  const entry = candidate.isLink ? LINK_CYCLES : DISPATCH_CYCLES;
  return candidate.parts.map(({ encodings }, part) => {
    const fixed = (part === 0 ? entry : 0) + (makesFlag(candidate, part) ? FLAG.cycles : 0);
    return encodings.reduce((sum, encoding) => sum + encoding.cycles, fixed);
  });
}
