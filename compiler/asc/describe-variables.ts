// Follows a cart's top-level variables through the optimiser, without changing what it does.
import { posix } from "node:path";
import type { Program, VariableLikeElement } from "assemblyscript";
import type binaryen from "assemblyscript/binaryen";
import type { Variable, Variables, VariableType } from "../variables.ts";
import { TypeTable } from "./describe-types.ts";
import type { CallGraph } from "./roots/call-graph.ts";
import { CONST_FLAG, GLOBAL_KIND } from "./syntax.ts";

/** Make it before the module is optimised, and call `describe` afterwards. */
export class VariableFinder {
  private readonly table: TypeTable;
  /** By the name of each one's global. */
  private readonly found = new Map<string, Variable>();

  constructor(
    private readonly tools: typeof binaryen,
    private readonly module: binaryen.Module,
    program: Program,
    graph: CallGraph,
    entry: string,
  ) {
    this.table = new TypeTable(program, (it) => this.firstBytesOf(it)?.readInt32LE() ?? NaN);
    const nodes = [...graph.functions.values()].flatMap((code) => code.nodes);
    const written = new Set(nodes.filter((it) => it.kind === "GlobalSet").map((it) => it.name));

    const own = [...new Set(program.elementsByName.values())].filter(
      ({ kind, internalName }) => kind === GLOBAL_KIND && !internalName.startsWith("~"),
    ) as VariableLikeElement[];
    for (const [element, name] of namesOf(own, entry)) {
      const bytes = this.firstBytesOf(element);
      if (!bytes) continue;
      const type = this.table.keyOf(element);
      const constant = written.has(element.internalName) ? undefined : [...bytes];
      if (element.is(CONST_FLAG) && !hasContents(element, this.table.types[type])) continue;
      this.found.set(element.internalName, { name, type, constant });
    }
  }

  describe(): Variables {
    const { tools, module } = this;
    for (let index = 0, word = 0; index < module.getNumGlobals(); index++) {
      const { name, type, mutable } = tools.getGlobalInfo(module.getGlobalByIndex(index));
      const variable = this.found.get(name);
      if (variable && mutable) Object.assign(variable, { word, constant: undefined });
      word += type === tools.i64 || type === tools.f64 ? 2 : 1;
    }
    return { all: [...this.found.values()], types: this.table.types };
  }

  /** What it holds before any code has run. Nothing if it was never compiled. */
  private firstBytesOf(element: VariableLikeElement): Buffer | undefined {
    const { tools, module } = this;
    const bytes = Buffer.alloc(8);
    const global = module.getGlobal(element.internalName);
    if (!global) {
      // The compiler has put its value wherever it is used.
      if (!element.constantValueKind) return undefined;
      bytes.writeInt32LE(i64_low(element.constantIntegerValue));
      return bytes;
    }
    const { type, init } = tools.getGlobalInfo(global);
    if (!init) return undefined;
    const { value = 0 } = tools.getExpressionInfo(init) as binaryen.ConstInfo;
    if (type === tools.f32) bytes.writeFloatLE(value as number);
    else if (type === tools.f64) bytes.writeDoubleLE(value as number);
    else bytes.writeBigInt64LE(BigInt(value as number));
    return bytes;
  }
}

/** A bare view of memory, such as `Bytes`, has no length and no fields to show. */
function hasContents({ type }: VariableLikeElement, described: VariableType): boolean {
  if (described.kind !== "object") return described.kind === "array";
  return described.fields.length > 0 || (type.isClass && type.isManaged);
}

/** The entry's variables come first, and keep their plain names. */
function namesOf(elements: VariableLikeElement[], entry: string): Map<VariableLikeElement, string> {
  const all = elements.map((element) => {
    const { internalPath } = element.declaration.range.source;
    const file = posix.relative(`/${posix.dirname(entry)}`, `/${internalPath}`);
    return { element, file, name: element.internalName.slice(internalPath.length + 1) };
  });
  const isShared = (name: string): boolean => all.filter((it) => it.name === name).length > 1;
  return new Map(
    all
      .sort((a, b) => Number(b.file === "index") - Number(a.file === "index"))
      .map(({ element, file, name }) => [
        element,
        file !== "index" && isShared(name) ? `${file}:${name}` : name,
      ]),
  );
}
