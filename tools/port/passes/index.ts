import type { Routine } from "../program.ts";
import { canonicalise } from "./canonical.ts";
import { findFields } from "./fields.ts";
import { simplifyFlow } from "./flow.ts";
import { forwardMoves } from "./forward.ts";
import { clearLocals, packFrame } from "./frames.ts";
import { placeJumps } from "./jumps.ts";

/** Each pass opens chances for the others; a third round has found nothing more. */
const ROUNDS = 2;

export function optimise(routine: Routine, memoryBytes: number): void {
  clearLocals(routine);
  for (let round = 0; round < ROUNDS; round++) {
    simplifyFlow(routine);
    findFields(routine, memoryBytes);
    forwardMoves(routine);
  }
  simplifyFlow(routine);
  placeJumps(routine);
  canonicalise(routine);
  packFrame(routine);
}
