import type { Program, Routine } from "../wasm3/program.ts";
import { allocate } from "./allocate.ts";
import { orderByCalls } from "./calls.ts";
import { canonicalise } from "./canonical.ts";
import { simplifyConditions } from "./conditions.ts";
import { findFields } from "./fields.ts";
import { simplifyFlow } from "./flow.ts";
import { forwardMoves } from "./forward.ts";
import { clearLocals } from "./frames.ts";
import { inlinable, inlineCalls } from "./inline.ts";
import { placeJumps } from "./jumps.ts";
import { rotateLoops } from "./loops.ts";
import { schedule } from "./schedule.ts";
import { shortCircuit } from "./short-circuit.ts";
import { leaveRegister, returnToRegister } from "./values.ts";

/** Each of these passes opens chances for the others. A round more than `optimise` runs finds none. */
function simplify(routine: Routine, memoryBytes: number): void {
  simplifyConditions(routine);
  simplifyFlow(routine);
  findFields(routine, memoryBytes);
  forwardMoves(routine);
}

export function optimise(program: Program): void {
  for (const routine of program.routines) {
    simplifyFlow(routine);
    clearLocals(routine);
    simplify(routine, program.memory.length);
    simplifyFlow(routine);
  }
  orderByCalls(program);
  const bodyOf = inlinable(program);
  for (const routine of program.routines) {
    if (!inlineCalls(routine, bodyOf)) continue;
    simplify(routine, program.memory.length);
    simplifyFlow(routine);
  }
  orderByCalls(program);
  for (const routine of program.routines) {
    leaveRegister(routine);
    shortCircuit(routine, program.memory.length);
    schedule(routine, program.memory.length);
    rotateLoops(routine);
    simplifyFlow(routine);
    returnToRegister(routine);
    allocate(routine);
    simplify(routine, program.memory.length);
    simplify(routine, program.memory.length);
    simplifyFlow(routine);
    placeJumps(routine);
    canonicalise(routine);
  }
}
