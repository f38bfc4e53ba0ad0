/** The catalogue of operations. A cart takes those that it uses, and numbers them itself. */
import { parseOperation } from "../pack/operation.ts";
import type { Operation } from "../pack/operation.ts";
import { GENERAL } from "./general.ts";
import { TUNED } from "./tuned.ts";

/** A tuned line may repeat a general one, to make it hot. */
export function setOf(tuned: readonly string[]): Operation[] {
  const all = [...GENERAL, ...tuned].map(parseOperation);
  return [...new Map(all.map((operation) => [operation.text, operation])).values()];
}

export const OPERATIONS: readonly Operation[] = setOf(TUNED);
