import { stepsOf } from "../wasm3/program.ts";
import type { Program, Routine } from "../wasm3/program.ts";
import { allocate } from "./allocate.ts";
import { orderByCalls } from "./calls.ts";
import { canonicalise } from "./canonical.ts";
import { simplifyConditions } from "./conditions.ts";
import { detoursOf, moveDetours } from "./detours.ts";
import { findFields } from "./fields.ts";
import { simplifyFlow } from "./flow.ts";
import { forwardMoves } from "./forward.ts";
import { clearLocals } from "./frames.ts";
import { type Choice, cheapCalls, hotCalls, inlineCalls } from "./inline.ts";
import { placeJumps } from "./jumps.ts";
import { useWhatIsKnown } from "./known.ts";
import { rotateLoops } from "./loops.ts";
import { schedule } from "./schedule.ts";
import { shortCircuit } from "./short-circuit.ts";
import { leaveRegister, returnToRegister } from "./values.ts";

/** What inlining for speed may add to a cart: about a kilobyte. */
const SPARE_STEPS = 400;
/** As deep as short functions are inlined into each other. */
const INLINING_ROUNDS = 4;

/** Each of these passes opens chances for the others. A round more than `optimise` runs finds none. */
function simplify(routine: Routine, memoryBytes: number): void {
  simplifyConditions(routine);
  simplifyFlow(routine);
  findFields(routine, memoryBytes);
  forwardMoves(routine);
}

function inline(program: Program, choice: Choice): void {
  for (const routine of program.routines) {
    if (!inlineCalls(routine, choice)) continue;
    simplify(routine, program.memory.length);
    simplifyFlow(routine);
  }
  orderByCalls(program);
}

function inlineForSpeed(program: Program): void {
  const size = (): number => program.routines.flatMap(stepsOf).length;
  const limit = size() + SPARE_STEPS;
  for (let round = 0; round < INLINING_ROUNDS; round++) {
    inline(program, hotCalls(program, limit - size()));
  }
  inline(program, cheapCalls(program, new Set([...detoursOf(program)].flatMap((it) => it.steps))));
}

/** Gives the values of a function their places. */
function settle(routine: Routine, memoryBytes: number): void {
  leaveRegister(routine);
  shortCircuit(routine, memoryBytes);
  schedule(routine, memoryBytes);
  rotateLoops(routine);
  simplifyFlow(routine);
  returnToRegister(routine);
  allocate(routine);
  simplify(routine, memoryBytes);
  simplify(routine, memoryBytes);
  simplifyFlow(routine);
}

function dropRepeatedWork(routine: Routine, memoryBytes: number): void {
  leaveRegister(routine);
  useWhatIsKnown(routine);
  returnToRegister(routine);
  simplify(routine, memoryBytes);
  simplifyFlow(routine);
}

export function optimise(program: Program, isForSpeed = false): void {
  const memoryBytes = program.memory.length;
  for (const routine of program.routines) {
    simplifyFlow(routine);
    clearLocals(routine);
    simplify(routine, memoryBytes);
    simplifyFlow(routine);
  }
  orderByCalls(program);
  if (isForSpeed) inlineForSpeed(program);
  else inline(program, cheapCalls(program));
  for (const routine of program.routines) {
    if (isForSpeed) dropRepeatedWork(routine, memoryBytes);
    settle(routine, memoryBytes);
  }
  if (isForSpeed) moveDetours(program);
  for (const routine of program.routines) {
    placeJumps(routine);
    canonicalise(routine);
  }
}
