// Finds a script's statements in one pass, and keeps nothing of blank lines and comments.
import { MAX_LINE_CHARACTERS } from "./limits.ts";
import { ScriptError, Words } from "./words.ts";

const [LINE_FEED, RETURN] = [0x0a, 0x0d];
/** A line that is neither blank nor a comment, from its first letter. */
const STATEMENT = /[^\s#](?<=(?:^|[\r\n])[^\S\r\n]*.)[^\r\n]*/g;
/** Quoted text may hold spaces and `#`, and a link, bare or in brackets, may hold `#`. */
const WORD_OR_COMMENT = /"(?:[^"\\]|\\.)*"(?![^\s#])|[^\s#]*:\/\/\S+|[^\s#]+|#/gi;

/** Gives the line of each position in a text. The positions must not go backwards. */
export class LineCounter {
  private line = 1;
  private position = 0;

  constructor(private readonly text: string) {}

  lineAt(position: number): number {
    const { text } = this;
    for (let at = this.position; at < position; at++) {
      const code = text.charCodeAt(at);
      if (code === LINE_FEED || (code === RETURN && text.charCodeAt(at + 1) !== LINE_FEED)) {
        this.line++;
      }
    }
    this.position = position;
    return this.line;
  }
}

export function* statementsOf(text: string): Generator<Words> {
  const lines = new LineCounter(text);
  for (const { 0: statement, index } of text.matchAll(STATEMENT)) {
    const line = lines.lineAt(index);
    const words = wordsOf(statement, line);
    if (words.length) yield new Words(line, words);
  }
}

function wordsOf(statement: string, line: number): string[] {
  const words: string[] = [];
  const head = statement.slice(0, MAX_LINE_CHARACTERS);
  WORD_OR_COMMENT.lastIndex = 0;
  for (let match; (match = WORD_OR_COMMENT.exec(head)); words.push(match[0])) {
    if (match[0] === "#") return words;
  }
  const beyond = /\S/.exec(statement.slice(MAX_LINE_CHARACTERS));
  if (beyond && beyond[0] !== "#") {
    throw new ScriptError(line, `a line has at most ${MAX_LINE_CHARACTERS} characters`);
  }
  return words;
}
