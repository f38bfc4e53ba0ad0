// Helpers for the parts of the compiler that read and add to a cart's syntax tree.
import type * as assemblyscript from "assemblyscript";
import type { Node, Source, Statement } from "assemblyscript";
import { refuse } from "../problems.ts";

/** The compiler's classes. They are passed around, since importing them takes most of a second. */
export type Syntax = typeof assemblyscript;
/** For that reason too, its CommonFlags.Const and ElementKind.Global. */
export const [CONST_FLAG, GLOBAL_KIND] = [8, 0];

export function refuseAt({ range }: Pick<Node, "range">, message: string): never {
  refuse(`${range.source.normalizedPath}:${range.source.lineAt(range.start)}`, message);
}

/** The node and all within it. */
export function* nodesIn(syntax: Syntax, node: object): Generator<Node> {
  if (node instanceof syntax.Node) yield node;
  for (const child of Object.values(node)) {
    if (child instanceof syntax.Node || Array.isArray(child)) yield* nodesIn(syntax, child);
  }
}

/** Adds code to a file, as if it stood on the line of `like`. */
export function append(syntax: Syntax, source: Source, code: string, like: Node): Statement[] {
  const lines = "\n".repeat(like.range.source.lineAt(like.range.start) - 1);
  const parser = new syntax.Parser();
  parser.parseFile(lines + code.replaceAll("\n", " "), source.normalizedPath, false);
  const { statements } = parser.sources[0];
  source.statements.push(...statements);
  return statements;
}
