// Tells the collector which objects the running functions hold. AssemblyScript would keep them on a
// stack in memory, at a cost to nearly every call. Here a root is a word at a fixed address, and
// only a function that may meet a collection has any. docs/internals/heap.md has more.
import type { Program, VariableLikeElement } from "assemblyscript";
import type binaryen from "assemblyscript/binaryen";
import { HeapExport } from "../../heap-exports.ts";
import type { CallGraph } from "./call-graph.ts";
import { planRoots, type RootPlan } from "./plan.ts";
import * as Runtime from "./runtime-names.ts";
import { ROOT_BYTES, RootWriter } from "./write.ts";
import { CONST_FLAG } from "../syntax.ts";

/** Call it before compiling. The compiler then marks each pointer that must stay alive. */
export function askForMarkers(program: Program): void {
  program.module.useShadowStack = true;
  // Any size but 0 marks arguments too, and only a size above 0 builds the compiler's own stack.
  program.options.stackSize = -1;
}

/** Each function's roots lie above those of all that it calls. Gives the first of each. */
function layOut(graph: CallGraph, plans: Map<string, RootPlan>): Map<string, number> {
  const firstRoots = new Map<string, number>();
  const firstRootOf = (name: string): number => {
    if (!firstRoots.has(name)) {
      const below = [...graph.reachedBy(name)].filter(
        (callee) => plans.has(callee) && !graph.reachedBy(callee).has(name),
      );
      const ends = below.map((callee) => firstRootOf(callee) + plans.get(callee)!.count);
      firstRoots.set(name, Math.max(0, ...ends));
    }
    return firstRoots.get(name)!;
  };
  return new Map([...plans.keys()].map((name) => [name, firstRootOf(name)]));
}

/** Gives the bytes that it has added to the static data. */
export function addRoots(
  tools: typeof binaryen,
  module: binaryen.Module,
  program: Program,
  graph: CallGraph,
): number {
  if (!graph.functions.has(Runtime.NEW)) return 0;

  const isConstant = (name: string): boolean =>
    (program.elementsByName.get(name) as VariableLikeElement | undefined)?.is(CONST_FLAG) ?? false;
  const plans = new Map(
    [...graph.functions]
      .map(([name, code]) => [name, planRoots(code, graph, isConstant)] as const)
      .filter(([, plan]) => plan.count > 0),
  );
  const { init } = tools.getGlobalInfo(module.getGlobal(Runtime.DATA_END));
  const dataEnd = (tools.getExpressionInfo(init) as binaryen.ConstInfo).value as number;
  let end = dataEnd;
  for (const [name, firstRoot] of layOut(graph, plans)) {
    const [base, plan] = [dataEnd + firstRoot * ROOT_BYTES, plans.get(name)!];
    const writer = new RootWriter(tools, module, graph.functions.get(name)!, base);
    writer.write(plan, graph.reachedBy(name).has(name));
    end = Math.max(end, base + plan.count * ROOT_BYTES);
  }

  const define = (name: string, value: number, isMutable = false): void => {
    module.removeGlobal(name);
    module.addGlobal(name, tools.i32, isMutable, module.i32.const(value));
  };
  define(Runtime.HEAP_BASE, end);
  define(Runtime.HEAP_TOP, end, true);
  const holders = [...program.managedClasses.values()].filter((it) => !it.isPointerfree);
  define(
    Runtime.CLASSES_WITH_MEMBERS,
    holders.reduce((bits, { id }) => bits | (1 << id), 0),
  );
  module.addFunctionExport(Runtime.COLLECT, HeapExport.Collect);
  module.addFunctionExport(Runtime.HEAP_BYTES, HeapExport.Bytes);
  module.addGlobalExport(Runtime.HEAP_TOP, HeapExport.Top);
  module.addGlobalExport(Runtime.STACK_BYTES, HeapExport.StackBytes);
  return end - dataEnd;
}
