import { stepsOf } from "../program.ts";
import type { Program, Routine } from "../program.ts";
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

/** Each of these passes opens chances for the others, so they run until the code stops shrinking. */
function simplify(routine: Routine, memoryBytes: number): void {
  for (let fewest = Infinity; ;) {
    simplifyConditions(routine);
    simplifyFlow(routine);
    findFields(routine, memoryBytes);
    forwardMoves(routine);
    const size = stepsOf(routine).length + routine.blocks.length;
    if (size >= fewest) break;
    fewest = size;
  }
  simplifyFlow(routine);
}

export function optimise(program: Program): void {
  for (const routine of program.routines) {
    simplifyFlow(routine);
    clearLocals(routine);
    simplify(routine, program.memory.length);
  }
  orderByCalls(program);
  const bodyOf = inlinable(program);
  for (const routine of program.routines) {
    if (inlineCalls(routine, bodyOf)) simplify(routine, program.memory.length);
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
    placeJumps(routine);
    canonicalise(routine);
  }
}
