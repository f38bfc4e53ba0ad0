// Top-level code runs before the save is loaded. A stored field would have its default there, and
// what is written to it would be lost.
import type { Program, Range } from "assemblyscript";
import type { CallGraph } from "../asc/roots/call-graph.ts";
import type { Node } from "../asc/roots/tree.ts";
import type { StoredField } from "../asc/stored-fields.ts";
import { refuseAt } from "../asc/syntax.ts";

/** AssemblyScript names a function value after the function in which it is written. */
const homeOf = (name: string): string | undefined => /^(.+)~\w+\|\d+$/.exec(name)?.[1];
const isTopLevel = (name: string): boolean => /^(~start$|start:)/.test(name) && !homeOf(name);

/** Each function that top-level code may run, with the top-level call that leads to it. */
function earlyFunctions(topLevel: Node[], graph: CallGraph): Map<string, Node> {
  const found = new Map<string, Node>();
  // A function value cannot be called before the function that holds it has run.
  const mayRun = (name: string): boolean => {
    const home = homeOf(name);
    return home ? isTopLevel(home) || found.has(home) : !isTopLevel(name);
  };
  const follow = (nodes: Node[], origin: Node): void => {
    for (const name of nodes.flatMap((node) => graph.targetsOf(node)))
      if (!found.has(name) && mayRun(name)) found.set(name, origin);
  };
  for (let count = -1; count !== found.size;) {
    count = found.size;
    for (const node of topLevel) follow([node], node);
    found.forEach((origin, name) => follow(graph.functions.get(name)?.calls ?? [], origin));
  }
  return found;
}

export function refuseEarlyUse(fields: StoredField[], program: Program, graph: CallGraph): void {
  if (fields.length === 0) return;
  const ranges = new Map<number, Range>(
    [...program.filesByName.values()].flatMap((file) => [...file.startFunction.debugLocations]),
  );
  const check = (nodes: Node[], origin: Node): void => {
    const field = fields.find(({ global }) => nodes.some(({ name }) => name === global));
    if (!field) return;
    refuseAt(
      { range: ranges.get(origin.ref) ?? field.range },
      `this line uses ${field.name} before the save is loaded. ` +
        'Do that in "export function start(): void".',
    );
  };
  const topLevel = [...graph.functions.values()]
    .flatMap(({ name, nodes }) => (isTopLevel(name) ? nodes : []))
    // The code that gives a field its default has no line.
    .filter(({ kind, ref }) => kind !== "GlobalSet" || ranges.has(ref));
  for (const node of topLevel) check([node], node);
  for (const [name, origin] of earlyFunctions(topLevel, graph)) {
    // The collector looks at every variable.
    if (!name.startsWith("~lib/")) check(graph.functions.get(name)?.nodes ?? [], origin);
  }
}
