// In `counts[roll()]++` or `next().x += 1`, AssemblyScript makes the call twice: once to read and
// once to write. This moves such a part into a constant before the statement.
import type { Expression, Node, Parser, Statement } from "assemblyscript";
import { CONST_FLAG, nodesIn, refuseAt, type Syntax } from "./syntax.ts";

const STEPS = /^(\+\+|--)$/;
const COMPOUND = /^([-+*/%&|^]|\*\*|<<|>>>?)=$/;
/** Built-in functions that only compute. */
const PURE = /^([iuf](8|16|32|64|size)|abs|min|max|floor|ceil|changetype|unchecked)$/;

/** What the node reads and then writes, if it does. */
function targetOf(syntax: Syntax, node: Node): Expression | undefined {
  if (node instanceof syntax.BinaryExpression)
    return COMPOUND.test(syntax.operatorTokenToString(node.operator)) ? node.left : undefined;
  if (node instanceof syntax.UnaryExpression)
    return STEPS.test(syntax.operatorTokenToString(node.operator)) ? node.operand : undefined;
  return undefined;
}

function hasEffect(syntax: Syntax, part: Expression): boolean {
  return [...nodesIn(syntax, part)].some((node) => {
    if (node instanceof syntax.CallExpression) return !PURE.test(`${node.expression.range}`);
    const isAssignment =
      node instanceof syntax.BinaryExpression &&
      syntax.operatorTokenToString(node.operator) === "=";
    return isAssignment || targetOf(syntax, node);
  });
}

/** The object and the index of the node's target, if running them twice may show. */
function repeatedIn(syntax: Syntax, node: Node): { part: Expression; put(it: Expression): void }[] {
  let inner = targetOf(syntax, node);
  while (inner instanceof syntax.ParenthesizedExpression) inner = inner.expression;
  const target = inner;
  const isElement = target instanceof syntax.ElementAccessExpression;
  if (!(isElement || target instanceof syntax.PropertyAccessExpression)) return [];
  const parts = [{ part: target.expression, put: (it: Expression) => (target.expression = it) }];
  if (isElement)
    parts.push({ part: target.elementExpression, put: (it) => (target.elementExpression = it) });
  return parts.filter(({ part }) => hasEffect(syntax, part));
}

function withConstants(syntax: Syntax, statement: Statement, expression: Expression): Statement {
  const { range } = statement;
  const make = syntax.Node;
  const constants = repeatedIn(syntax, expression).map(({ part, put }, index) => {
    const name = make.createIdentifierExpression(`__once${index}`, part.range);
    put(name);
    const constant = make.createVariableDeclaration(name, null, CONST_FLAG, null, part, range);
    return make.createVariableStatement(null, [constant], range);
  });
  return constants.length ? make.createBlockStatement([...constants, statement], range) : statement;
}

export function evaluateOnce(syntax: Syntax, { sources }: Parser): void {
  const visit = (parent: object): void => {
    for (const key in parent) {
      const child: unknown = parent[key as keyof object];
      if (typeof child !== "object") continue;
      if (Array.isArray(child)) visit(child);
      if (!(child instanceof syntax.Node)) continue;
      // The body of an arrow function gives its value.
      const isStatement =
        child instanceof syntax.ExpressionStatement &&
        !(parent instanceof syntax.FunctionDeclaration);
      const node = isStatement ? withConstants(syntax, child, child.expression) : child;
      if (node !== child) Object.assign(parent, { [key]: node });
      for (const { part } of repeatedIn(syntax, node))
        refuseAt(part, `${part.range} would run twice here. Put it in a const on the line before.`);
      visit(node);
    }
  };
  sources.filter(({ isLibrary }) => !isLibrary).forEach(visit);
}
