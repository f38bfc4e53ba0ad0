// Adds the code that fills and clears one function's roots.
import type binaryen from "assemblyscript/binaryen";
import type { Code } from "./call-graph.ts";
import type { RootPlan } from "./plan.ts";
import { NEW, SAVED_ROOTS } from "./runtime-names.ts";
import type { CApi, Node } from "./tree.ts";

export const ROOT_BYTES = 4;
/** From an object to the word of its class, where a block in a list keeps the next. */
const LINK_OFFSET = 8;

type Expression = binaryen.ExpressionRef;

export class RootWriter {
  private readonly spareLocals = new Map<binaryen.Type, number>();

  constructor(
    private readonly tools: typeof binaryen,
    private readonly module: binaryen.Module,
    private readonly code: Code,
    /** The address of its first root. */
    private readonly base: number,
  ) {}

  write(
    { count, localCount, assignments, replacing, calls }: RootPlan,
    isRecursive: boolean,
  ): void {
    const { code } = this;
    // First, since the result of a call may take the root that its argument had.
    for (const [call, roots] of calls) this.follow(call, () => this.clear([...roots.values()]));
    for (const [assignment, root] of assignments) {
      const [value] = assignment.children;
      this.keep(value, root);
      if (replacing.has(assignment)) this.precede(value, this.clear([root]));
    }
    for (const roots of calls.values()) roots.forEach((root, node) => this.keep(node, root));

    const leave = (): Expression[] =>
      isRecursive ? this.restore(count) : this.clear([...Array(localCount).keys()]);
    for (const node of code.nodes.filter(({ kind }) => kind === "Return")) {
      if (node.children.length > 0) this.follow(node.children[0], leave);
      else this.precede(node, leave());
    }
    this.follow(code.body, leave);
    if (isRecursive) this.precede(code.body, this.save(count));
  }

  private address(root: number): Expression {
    return this.module.i32.const(this.base + root * ROOT_BYTES);
  }

  private keep(node: Node, root: number): void {
    this.follow(node, (value) => [this.module.i32.store(0, 0, this.address(root), value())]);
  }

  private clear(roots: number[]): Expression[] {
    const { i32 } = this.module;
    return roots.map((root) => i32.store(0, 0, this.address(root), i32.const(0)));
  }

  private precede(node: Node, before: Expression[]): void {
    const type = this.tools.getExpressionType(node.ref);
    node.replace(this.module.block(null, [...before, node.ref], type));
  }

  /** Runs more code after a node, which keeps its value. */
  private follow(node: Node, more: (value: () => Expression) => Expression[]): void {
    const { module, tools } = this;
    const type = tools.getExpressionType(node.ref);
    if (type === tools.unreachable) return;
    const value = (): Expression => module.local.get(this.spareLocal(type), type);
    const parts =
      type === tools.none
        ? [node.ref, ...more(value)]
        : [module.local.set(this.spareLocal(type), node.ref), ...more(value), value()];
    node.replace(module.block(null, parts, type));
  }

  private spareLocal(type: binaryen.Type): number {
    if (!this.spareLocals.has(type)) {
      const api = this.tools as unknown as CApi;
      this.spareLocals.set(type, api._BinaryenFunctionAddVar(this.code.ref, type));
    }
    return this.spareLocals.get(type)!;
  }

  private saved(): Expression {
    return this.module.global.get(SAVED_ROOTS, this.tools.i32);
  }

  /** An outer call may be using the same roots, so they are set aside on the heap. */
  private save(count: number): Expression[] {
    const { module } = this;
    const bytes = (): Expression => module.i32.const(count * ROOT_BYTES);
    return [
      module.global.set(SAVED_ROOTS, module.call(NEW, [bytes(), this.saved()], this.tools.i32)),
      module.memory.copy(this.saved(), this.address(0), bytes()),
    ];
  }

  private restore(count: number): Expression[] {
    const { i32, memory, global } = this.module;
    return [
      memory.copy(this.address(0), this.saved(), i32.const(count * ROOT_BYTES)),
      global.set(SAVED_ROOTS, i32.load(0, 0, i32.sub(this.saved(), i32.const(LINK_OFFSET)))),
    ];
  }
}
