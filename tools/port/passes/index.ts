import type { Program, Routine } from "../program.ts";
import { canonicalise } from "./canonical.ts";
import { findFields } from "./fields.ts";
import { simplifyFlow } from "./flow.ts";
import { forwardMoves } from "./forward.ts";
import { clearLocals, packFrame } from "./frames.ts";
import { dropUncalled, inlineTinyCalls } from "./inline.ts";
import { placeJumps } from "./jumps.ts";

/** Each of these passes opens chances for the others, so they run twice. */
function simplify(routine: Routine, memoryBytes: number): void {
  for (let round = 0; round < 2; round++) {
    simplifyFlow(routine);
    findFields(routine, memoryBytes);
    forwardMoves(routine);
  }
  simplifyFlow(routine);
}

export function optimise(program: Program): void {
  for (const routine of program.routines) {
    clearLocals(routine);
    simplify(routine, program.memory.length);
  }
  // A function may be tiny only once its own calls are inlined; callees mostly come last.
  for (const routine of program.routines.toReversed()) {
    inlineTinyCalls(routine, program);
    simplify(routine, program.memory.length);
  }
  dropUncalled(program);
  for (const routine of program.routines) {
    placeJumps(routine);
    canonicalise(routine);
    packFrame(routine);
  }
}
