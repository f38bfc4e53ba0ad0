// Reading one line's words, with errors that name the line and the cause.
import { CartTrap } from "../trap.ts";
import { UserError } from "../../../compiler/user-error.ts";

export class ScriptError extends UserError {
  constructor(
    readonly line: number,
    cause: string,
  ) {
    super(`line ${line}: ${cause}`);
  }
}

/** Puts the line and a subject in front of the UserError that `work` may throw. */
export function concerningLine<T>(line: number, subject: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const isPlain = error instanceof UserError && !(error instanceof CartTrap);
    throw isPlain ? new ScriptError(line, `${subject} ${error.message}`) : error;
  }
}

/** The user's own text for a message: cut short, and with no control characters. */
export function quote(text: string, longest = 40): string {
  const shown = text.length > longest ? `${text.slice(0, longest)}...` : text;
  return JSON.stringify(shown).replace(
    /\p{C}/gu,
    (character) => `\\u{${character.codePointAt(0)!.toString(16)}}`,
  );
}

export class Words {
  private taken = 0;

  constructor(
    readonly line: number,
    private readonly words: readonly string[],
  ) {}

  fail(cause: string): never {
    throw new ScriptError(this.line, cause);
  }

  get remain(): boolean {
    return this.taken < this.words.length;
  }

  /** The word that `word` would give. */
  get next(): string | undefined {
    return this.words[this.taken];
  }

  /** `what` completes "expected ...". */
  word(what: string): string {
    if (!this.remain) this.fail(`expected ${what} after ${quote(this.words[this.taken - 1])}`);
    return this.words[this.taken++];
  }

  oneOf<T>(what: string, choices: ReadonlyMap<string, T>): T {
    const listed = (): string => `${what} (${[...choices.keys()].join(", ")})`;
    const word = this.remain ? this.word(what) : this.word(listed());
    return (
      choices.get(word.toLowerCase()) ?? this.fail(`expected ${listed()}, but found ${quote(word)}`)
    );
  }

  integer(what: string, lowest: number, highest: number): number {
    const expected = `${what}, a whole number from ${lowest} to ${highest}`;
    const word = this.word(expected);
    const value = /^[+-]?\d+$/.test(word) ? Number(word) : NaN;
    if (value >= lowest && value <= highest) return value;
    return this.fail(`expected ${expected}, but found ${quote(word)}`);
  }

  end(): void {
    if (this.remain) this.fail(`unexpected ${quote(this.words[this.taken])} at the end`);
  }
}
