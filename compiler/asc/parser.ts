// Makes asc's parser quicker, with the same trees. The compiler offers no
// hook for this, so its classes are changed; a test compares the trees.
import type * as AssemblyScript from "assemblyscript";

/** Brackets, and all in which a bracket is none. */
const BRACKETS = /\/\/.*|\/\*[^]*?\*\/|(["'`])(?:\\.|[^\\])*?\1|[[\]{}]/g;
/** As in `memory.data<u64>([`, with the numbers on the lines below. */
const TABLE = /\[\n/y;
/** The tokenizer's own default. */
const LONGEST_TOKEN = 0x7fffffff;

/** The position after the bracket that closes one just before `from`. */
function endOfBrackets(text: string, from: number): number {
  BRACKETS.lastIndex = from;
  for (let depth = 1; depth > 0;) {
    const [found] = BRACKETS.exec(text)!;
    if (found === "{" || found === "[") depth++;
    if (found === "}" || found === "]") depth--;
  }
  return BRACKETS.lastIndex;
}

/** Moves the tokenizer on to `end`. The node's `key` is parsed, from where it was, when it is read. */
function postpone<T, K extends keyof T>(
  node: T,
  key: K,
  tokenizer: AssemblyScript.Tokenizer,
  end: number,
  parse: () => T,
): T {
  const start = tokenizer.mark();
  tokenizer.pos = end;
  tokenizer.clearNextToken();
  let value: T[K] | undefined;
  return Object.defineProperty(node, key, {
    get() {
      if (!value) tokenizer.reset(start);
      return (value ??= parse()[key]);
    },
  });
}

/** asc parses all 600 KB of its library, and a cart uses little. Here blocks and tables can wait. */
function parseLazily(
  { Parser, BlockStatement, ArrayLiteralExpression }: typeof AssemblyScript,
  soundPaths: ReadonlySet<string>,
): void {
  const { parseBlockStatement, parseArguments } = Parser.prototype;

  Parser.prototype.parseBlockStatement = function (tokenizer, topLevel) {
    const parse = (): AssemblyScript.BlockStatement =>
      parseBlockStatement.call(this, tokenizer, topLevel)!;
    const { source, pos, tokenPos } = tokenizer;
    if (topLevel || !soundPaths.has(source.internalPath)) return parse();
    const end = endOfBrackets(source.text, pos);
    const block = new BlockStatement([], tokenizer.range(tokenPos, end));
    return postpone(block, "statements", tokenizer, end, parse);
  };

  Parser.prototype.parseArguments = function (tokenizer) {
    const { source, pos } = tokenizer;
    TABLE.lastIndex = pos;
    const end =
      soundPaths.has(source.internalPath) &&
      TABLE.test(source.text) &&
      endOfBrackets(source.text, pos + 1);
    if (!end || source.text[end] !== ")") return parseArguments.call(this, tokenizer);
    const parse = (): AssemblyScript.ArrayLiteralExpression =>
      parseArguments.call(this, tokenizer)![0] as AssemblyScript.ArrayLiteralExpression;
    const table = new ArrayLiteralExpression([], tokenizer.range(pos, end));
    return [postpone(table, "elementExpressions", tokenizer, end + 1, parse)];
  };
}

/** The parser reads a token afresh for each thing that it might be. Here the last one is kept. */
function keepLastToken({ Tokenizer }: typeof AssemblyScript): void {
  const read: (handling?: number, longest?: number) => number = Tokenizer.prototype["unsafeNext"];
  let last = { tokenizer: {}, from: 0, handling: 0, longest: 0, token: 0, start: 0, end: 0 };
  Tokenizer.prototype["unsafeNext"] = function (
    this: AssemblyScript.Tokenizer,
    handling = 0,
    longest = LONGEST_TOKEN,
  ): number {
    const from = this.pos;
    if (
      last.from === from &&
      last.tokenizer === this &&
      last.handling === handling &&
      last.longest === longest
    ) {
      this.tokenPos = last.start;
      this.pos = last.end;
    } else {
      const token = read.call(this, handling, longest);
      last = {
        tokenizer: this,
        from,
        handling,
        longest,
        token,
        start: this.tokenPos,
        end: this.pos,
      };
    }
    return last.token;
  };
}

/** `soundPaths` are files that are known to have no errors, since one might never be reported. */
export function hastenParser(
  compiler: typeof AssemblyScript,
  soundPaths: ReadonlySet<string>,
): void {
  parseLazily(compiler, soundPaths);
  keepLastToken(compiler);
}
