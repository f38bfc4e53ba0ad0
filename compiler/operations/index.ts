/** The console's fixed set of operations. An operation's opcode is its place in it. */
import { createHash } from "node:crypto";
import { parseOperation } from "../pack/operation.ts";
import type { Operation } from "../pack/operation.ts";
import { GENERAL } from "./general.ts";
import { TUNED } from "./tuned.ts";

/** Rises when the same set would read a packed cart differently. */
const PACKED_FORMAT = 1;

/** A tuned line may repeat a general one, to make it hot. */
export function setOf(tuned: readonly string[]): Operation[] {
  const all = [...GENERAL, ...tuned].map(parseOperation);
  return [...new Map(all.map((operation) => [operation.text, operation])).values()];
}

export const OPERATIONS: readonly Operation[] = setOf(TUNED);

/** A cart runs only on a console with the hash that it was packed for. */
export const SET_HASH: number = createHash("sha256")
  .update([PACKED_FORMAT, ...OPERATIONS.map(({ text }) => text)].join("\n"))
  .digest()
  .readUInt32LE();
