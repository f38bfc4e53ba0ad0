// AssemblyScript stores a string as UTF-16 behind a 20-byte header, and the chip pays for data in
// both flash and RAM. This compiler plug-in turns ascii("Hi") into <u16>memory.data<u8>([72, 105, 0]).
// It is JavaScript because asc loads it as it is.
import { Buffer } from "node:buffer";
import { CallExpression, IdentifierExpression, Node, Parser } from "assemblyscript";
import { Source, StringLiteralExpression, Tokenizer } from "assemblyscript";
import { Transform } from "assemblyscript/transform";

export default class AsciiTransform extends Transform {
  /** @override @param {Parser} parser */
  afterParse(parser) {
    for (const source of parser.sources) if (!source.isLibrary) replaceCallsIn(source);
  }
}

/** @param {object} parent */
function replaceCallsIn(parent) {
  for (const [key, child] of Object.entries(parent)) {
    const text = textOfAsciiCall(child);
    if (text !== undefined) Reflect.set(parent, key, bytesOf(text, child.range.source));
    else if (child instanceof Node || Array.isArray(child)) replaceCallsIn(child);
  }
}

/** @param {unknown} node @returns {string | undefined} */
function textOfAsciiCall(node) {
  if (!(node instanceof CallExpression)) return undefined;
  const { expression, args } = node;
  const isAscii = expression instanceof IdentifierExpression && expression.text === "ascii";
  return isAscii && args[0] instanceof StringLiteralExpression ? args[0].value : undefined;
}

/** @param {string} text @param {Source} source @returns {Node | null} */
function bytesOf(text, source) {
  const code = `<u16>memory.data<u8>([${Buffer.from(`${text}\0`, "ascii").join()}])`;
  const snippet = new Source(source.sourceKind, source.normalizedPath, code);
  return new Parser().parseExpression(new Tokenizer(snippet));
}
