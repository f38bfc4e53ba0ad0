// Decides which of a function's objects need a root: those in hand when a collection may come.
// As in AssemblyScript's own runtime, the caller keeps a function's arguments alive.
import type { CallGraph, Code } from "./call-graph.ts";
import { MAKES_OBJECT } from "./runtime-names.ts";
import { type Node, nodesOf } from "./tree.ts";

/** Roots are numbered from 0 in each function. The locals' come first. */
export interface RootPlan {
  count: number;
  localCount: number;
  /** Assignments to locals, each with the local's root. */
  assignments: Map<Node, number>;
  /** Those of them before which the local may still hold the dead object of a loop's last turn. */
  replacing: Set<Node>;
  /** Calls, with the root of each argument that nothing else keeps alive. */
  calls: Map<Node, Map<Node, number>>;
}

const assignsObject = ({ children: [value] }: Node): boolean =>
  value.isObject || MAKES_OBJECT.test(value.name ?? "");

export function planRoots(
  code: Code,
  graph: CallGraph,
  isConstant: (global: string) => boolean,
): RootPlan {
  const { nodes, calls, body } = code;
  const collectingCalls = new Set(calls.filter((call) => graph.collects(call)));
  const collecting = new Set(collectingCalls);
  for (const node of nodes) {
    if (node.children.some((child) => collecting.has(child))) collecting.add(node);
  }
  const lastRisk = nodes.findLastIndex(
    (node) => collectingCalls.has(node) || (node.kind === "Loop" && collecting.has(node)),
  );

  const isAssignment = ({ kind }: Node): boolean => kind === "LocalSet";
  const atRisk = nodes.slice(0, lastRisk + 1).filter(isAssignment);
  const rooted = atRisk.filter(assignsObject);
  const locals = [...new Set(rooted.map(({ local }) => local))];
  const unrooted = new Set(atRisk.filter((it) => !assignsObject(it)).map(({ local }) => local));
  const inLoops = new Set(nodes.flatMap((node) => (node.kind === "Loop" ? nodesOf(node) : [])));
  const replaces = (node: Node): boolean =>
    inLoops.has(node) &&
    collecting.has(node) &&
    !nodesOf(node.children[0]).some(({ local }) => local === node.local);
  const plan: RootPlan = {
    count: locals.length,
    localCount: locals.length,
    assignments: new Map(rooted.map((node) => [node, locals.indexOf(node.local)])),
    replacing: new Set(rooted.filter(replaces)),
    calls: new Map(),
  };

  const isKeptAlive = ({ kind, name, local }: Node, later: Node[]): boolean => {
    if (local === undefined) return kind === "Const" || (kind === "GlobalGet" && isConstant(name!));
    const changes = (node: Node): boolean => isAssignment(node) && node.local === local;
    return !unrooted.has(local) && !later.some((node) => nodesOf(node).some(changes));
  };
  const planCalls = (node: Node, firstFree: number): void => {
    if (!collecting.has(node)) return;
    const roots = new Map<Node, number>();
    node.children.forEach((child, index) => {
      planCalls(child, firstFree + roots.size);
      if (!child.isObject || isAssignment(node)) return;
      const later = node.children.slice(index + 1);
      const isAtRisk = collectingCalls.has(node) || later.some((it) => collecting.has(it));
      if (isAtRisk && !isKeptAlive(child, later)) roots.set(child, firstFree + roots.size);
    });
    if (roots.size > 0) plan.calls.set(node, roots);
    plan.count = Math.max(plan.count, firstFree + roots.size);
  };
  planCalls(body, locals.length);
  return plan;
}
