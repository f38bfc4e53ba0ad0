// What a board says in its log besides its games: notices, `console.log`, and where a cart stopped.
import { Cause, causeNamed } from "../trap.ts";
import type { Frame } from "./frames.ts";
import type { LoggedTrap } from "./replay.ts";
import { quote } from "./words.ts";

const MAX_NOTES = 50;
const LONGEST_TEXT = 200;
const TRAP_NOTICE = /^Wasm trap: (abort: ?)?(.*)/is;

export const isHangNotice = (text: string): boolean => /^Watchdog/i.test(text);

/** The board writes what would upset a frame as `\XXXX`. */
export function unescaped(text: string): string {
  return text.replace(/\\([0-9A-F]{4})/g, (_, unit) => String.fromCharCode(parseInt(unit, 16)));
}

export class Notices {
  readonly notes: string[] = [];
  /** With the number of the game that each stopped, if its start is in the log. */
  readonly traps: (LoggedTrap & { game?: number })[] = [];

  hang?: { line: number; game: number };

  /** `games` have begun so far, and the last may still be going on. */
  add({ line, kind, text }: Frame, games = 0, isInGame = false): void {
    const trap = this.traps.at(-1);
    if (kind === "T" && this.traps.length < MAX_NOTES) {
      const [step, ...numbers] = text.split(" ");
      const [crc, ...addresses] = numbers.map((digits) => parseInt(digits, 16));
      this.traps.push({
        line,
        step: Number(step),
        crc,
        addresses,
        game: isInGame ? games : undefined,
      });
    } else if (kind === "F" || kind === "C") {
      const said = unescaped(text);
      const [notice, isAbort, cause] = (kind === "F" && TRAP_NOTICE.exec(said)) || [];
      if (notice && trap) trap.cause ??= isAbort ? cause || Cause.Abort : causeNamed(cause);
      if (kind === "F" && games && isHangNotice(said)) this.hang ??= { line, game: games };
      const verb = kind === "F" ? "board reported" : "cart logged";
      if (this.notes.length < MAX_NOTES) {
        this.notes.push(`line ${line}: the ${verb} ${quote(said, LONGEST_TEXT)}`);
      } else if (this.notes.length === MAX_NOTES) {
        this.notes.push(`from line ${line} on, such lines are not listed`);
      }
    }
  }
}
