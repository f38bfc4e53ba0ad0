// Which calls may lead to a collection, and which functions may call themselves.
import type binaryen from "assemblyscript/binaryen";
import { COLLECT } from "./runtime-names.ts";
import { type Node, nodesOf, TreeReader } from "./tree.ts";

export interface Code {
  name: string;
  ref: binaryen.FunctionRef;
  body: Node;
  nodes: Node[];
  calls: Node[];
}

const isConstructor = (name = ""): boolean => name.endsWith("#constructor");

export class CallGraph {
  readonly functions = new Map<string, Code>();
  private readonly inTable: string[];
  private readonly callees = new Map<string, string[]>();
  private readonly reached = new Map<string, Set<string>>();

  constructor(
    private readonly tools: typeof binaryen,
    private readonly module: binaryen.Module,
  ) {
    const reader = new TreeReader(tools);
    for (let index = 0; index < module.getNumFunctions(); index++) {
      const ref = module.getFunctionByIndex(index);
      const body = reader.bodyOf(ref);
      if (!body) continue;
      const { name } = tools.getFunctionInfo(ref);
      const nodes = nodesOf(body);
      const calls = nodes.filter(({ kind }) => kind === "Call" || kind === "CallIndirect");
      this.functions.set(name, { name, ref, body, nodes, calls });
    }
    this.inTable = Array.from({ length: module.getNumElementSegments() }).flatMap(
      (_, index) => tools.getElementSegmentInfo(module.getElementSegmentByIndex(index)).data,
    );
  }

  /** All that the function calls, directly or not. */
  reachedBy(name: string): Set<string> {
    if (!this.reached.has(name)) {
      const found = new Set(this.calleesOf(name));
      for (const callee of found) this.calleesOf(callee).forEach((next) => found.add(next));
      this.reached.set(name, found);
    }
    return this.reached.get(name)!;
  }

  collects(call: Node): boolean {
    if (isConstructor(call.name) && call.children[0].kind !== "Const") {
      // `super()` gets its object, so it skips the allocation that a constructor begins with.
      return this.functions.get(call.name!)!.calls.slice(1).some(this.collects, this);
    }
    return this.targetsOf(call).some((it) => it === COLLECT || this.reachedBy(it).has(COLLECT));
  }

  private calleesOf(name: string): string[] {
    if (!this.callees.has(name)) {
      const calls = this.functions.get(name)?.calls ?? [];
      this.callees.set(name, [...new Set(calls.flatMap((call) => this.targetsOf(call)))]);
    }
    return this.callees.get(name)!;
  }

  /** The functions that this may call. */
  targetsOf({ kind, name, children }: Node): string[] {
    if (kind !== "CallIndirect") return kind === "Call" ? [name!] : [];
    const { tools, module } = this;
    return this.inTable.filter((target) => {
      const { params } = tools.getFunctionInfo(module.getFunction(target));
      return tools.expandType(params).length === children.length - 1;
    });
  }
}
