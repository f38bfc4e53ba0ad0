/** The call graph. */
import { calleesOf } from "../wasm3/program.ts";
import type { Callee, Program, Routine, Step } from "../wasm3/program.ts";

/** One function, or all that can call each other. */
export interface CallGroup {
  routines: Routine[];
  isRecursive: boolean;
}

export function calleeOf({ name, inputs }: Step): number | undefined {
  return name === "Call" ? (inputs.at(-1) as Callee).index : undefined;
}

export function roots({ start, exports }: Program): number[] {
  return [...exports.map(({ index }) => index), ...(start === undefined ? [] : [start])];
}

/** What the roots reach, with each group before its callers: Tarjan's algorithm. */
export function callGroups(program: Program): CallGroup[] {
  const byIndex = new Map(program.routines.map((routine) => [routine.index, routine]));
  const groups: CallGroup[] = [];
  const open: Routine[] = [];
  const depths = new Map<number, number>();
  /** The least depth in `open` that the function leads back to. */
  const visit = (index: number): number => {
    if (depths.has(index)) return depths.get(index)!;
    const depth = open.push(byIndex.get(index)!) - 1;
    depths.set(index, depth);
    const reached = Math.min(...new Set(calleesOf(open[depth]).map(visit)));
    if (reached < depth) return reached;
    groups.push({ routines: open.splice(depth), isRecursive: reached === depth });
    for (const routine of groups.at(-1)!.routines) depths.set(routine.index, Infinity);
    return Infinity;
  };
  roots(program).forEach(visit);
  return groups;
}

/** Drops the functions that are no longer called, and puts each callee before its callers. */
export function orderByCalls(program: Program): void {
  program.routines = callGroups(program).flatMap(({ routines }) => routines);
}
