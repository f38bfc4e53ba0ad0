// A function's code in Binaryen, as a tree that is quick to walk and whose nodes can be replaced.
import type binaryen from "assemblyscript/binaryen";

/** AssemblyScript wraps a pointer to an object in a call of this, where it must stay alive. */
const MARKER = "~lib/rt/__tostack";

/** Each kind's children in the order in which they run. A list is named by its item. */
const CHILDREN: Record<string, { list?: [count: string, item: string]; single?: string[] }> = {
  Block: { list: ["NumChildren", "ChildAt"] },
  Call: { list: ["NumOperands", "OperandAt"] },
  CallIndirect: { list: ["NumOperands", "OperandAt"], single: ["Target"] },
  If: { single: ["Condition", "IfTrue", "IfFalse"] },
  Loop: { single: ["Body"] },
  Break: { single: ["Value", "Condition"] },
  Switch: { single: ["Value", "Condition"] },
  LocalGet: {},
  LocalSet: { single: ["Value"] },
  GlobalGet: {},
  GlobalSet: { single: ["Value"] },
  Const: {},
  Load: { single: ["Ptr"] },
  Store: { single: ["Ptr", "Value"] },
  Unary: { single: ["Value"] },
  Binary: { single: ["Left", "Right"] },
  Select: { single: ["IfTrue", "IfFalse", "Condition"] },
  Drop: { single: ["Value"] },
  Return: { single: ["Value"] },
  MemoryGrow: { single: ["Delta"] },
  MemoryCopy: { single: ["Dest", "Source", "Size"] },
  MemoryFill: { single: ["Dest", "Value", "Size"] },
};

export interface Node {
  /** A key of CHILDREN, or nothing for a kind without any. */
  kind?: string;
  ref: binaryen.ExpressionRef;
  children: Node[];
  /** The function that it calls, or the global that it reads or sets. */
  name?: string;
  local?: number;
  /** Whether its value is an object that must stay alive. */
  isObject?: boolean;
  replace(ref: binaryen.ExpressionRef): void;
}

/** Binaryen's functions for C, which its package has without types. */
export type CApi = Record<string, (...values: number[]) => number>;

interface Namers {
  Call: { getTarget(ref: binaryen.ExpressionRef): string };
  GlobalGet: { getName(ref: binaryen.ExpressionRef): string };
  GlobalSet: Namers["GlobalGet"];
}

export class TreeReader {
  private readonly api: CApi;
  private readonly kinds: Map<number, string>;

  constructor(private readonly tools: typeof binaryen) {
    this.api = tools as unknown as CApi;
    this.kinds = new Map(Object.keys(CHILDREN).map((it) => [this.api[`_Binaryen${it}Id`](), it]));
  }

  /** Takes the markers out of the code. */
  bodyOf(owner: binaryen.FunctionRef): Node | undefined {
    const body = this.api._BinaryenFunctionGetBody(owner);
    return body
      ? this.read(body, (ref) => this.api._BinaryenFunctionSetBody(owner, ref))
      : undefined;
  }

  private read(ref: binaryen.ExpressionRef, put: Node["replace"]): Node {
    const { api } = this;
    const { Call, GlobalGet, GlobalSet } = this.tools as unknown as Namers;
    const kind = this.kinds.get(api._BinaryenExpressionGetId(ref));
    const get = (what: string, index = 0): number => api[`_Binaryen${kind}Get${what}`](ref, index);
    const node: Node = { kind, ref, children: [], replace: (other) => put((node.ref = other)) };
    if (kind === "Call") node.name = Call.getTarget(ref);
    if (kind === "GlobalGet") node.name = GlobalGet.getName(ref);
    if (kind === "GlobalSet") node.name = GlobalSet.getName(ref);
    if (kind === "LocalGet" || kind === "LocalSet") node.local = get("Index");
    if (node.name === MARKER) {
      const marked = this.read(get("OperandAt"), put);
      put(marked.ref);
      return Object.assign(marked, { isObject: true });
    }

    const { list, single = [] } = kind ? CHILDREN[kind] : {};
    for (let index = 0, count = list ? get(list[0]) : 0; index < count; index++) {
      const set = (child: number): number =>
        api[`_Binaryen${kind}Set${list![1]}`](ref, index, child);
      node.children.push(this.read(get(list![1], index), set));
    }
    for (const what of single) {
      const set = (child: number): number => api[`_Binaryen${kind}Set${what}`](ref, child);
      if (get(what)) node.children.push(this.read(get(what), set));
    }
    return node;
  }
}

/** The node and all below it, in the order in which they finish. */
export function nodesOf(node: Node, all: Node[] = []): Node[] {
  for (const child of node.children) nodesOf(child, all);
  all.push(node);
  return all;
}
