// AssemblyScript stores a string as UTF-16 behind a 20-byte header, and the chip pays for data in
// both flash and RAM. This compiler plug-in turns ascii("Hi") into <u16>memory.data<u8>([72, 105, 0]).
// It is JavaScript because asc loads it as it is.
import { Buffer } from "node:buffer";
import { CallExpression, DiagnosticCode, IdentifierExpression, Node, Parser } from "assemblyscript";
import { Source, StringLiteralExpression, Tokenizer } from "assemblyscript";
import { Transform } from "assemblyscript/transform";

export default class AsciiTransform extends Transform {
  /** @override @param {Parser} parser */
  afterParse(parser) {
    for (const source of parser.sources) {
      if (!source.isLibrary && source.text.includes("ascii"))
        replaceNodes(source, (node) => bytesOfCall(node, parser));
    }
  }
}

/** Code to stand in a node's place. @param {string} code @param {Node} node */
export function tokensOf(code, { range: { source } }) {
  return new Tokenizer(new Source(source.sourceKind, source.normalizedPath, code));
}

/** Puts in each node's place what `replacement` gives for it, if anything.
 * @param {any} parent @param {(node: Node) => Node | null | undefined} replacement */
export function replaceNodes(parent, replacement) {
  for (const key in parent) {
    const child = parent[key];
    if (typeof child !== "object") continue;
    const other = child instanceof Node && replacement(child);
    if (other) parent[key] = other;
    else if (child instanceof Node || Array.isArray(child)) replaceNodes(child, replacement);
  }
}

/** @param {Node} node @param {Parser} parser */
function bytesOfCall(node, parser) {
  if (!(node instanceof CallExpression)) return undefined;
  const { expression, args } = node;
  const isAscii = expression instanceof IdentifierExpression && expression.text === "ascii";
  if (!isAscii || !(args[0] instanceof StringLiteralExpression)) return undefined;
  const [stray] = /[^\0-\x7f]/u.exec(args[0].value) ?? [];
  const cause = `ascii cannot hold "${stray}": the fonts have English letters, digits and common signs.`;
  if (stray) parser.error(DiagnosticCode.User_defined_0, args[0].range, cause);
  const bytes = Buffer.from(`${args[0].value}\0`, "ascii").join();
  return new Parser().parseExpression(tokensOf(`<u16>memory.data<u8>([${bytes}])`, node));
}
