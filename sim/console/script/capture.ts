// Reads the board's UART log as a serial terminal saved it. docs/scripts.md has the format.
import { State } from "../../../assembly/tetris/contract.ts";
import type { Cart } from "../../cart.ts";
import { Playback } from "../playback.ts";
import { UserError } from "../user-error.ts";
import { MAX_STEPS } from "./limits.ts";
import type { InputChange, Replay, Script } from "./replay.ts";
import { blockOfState } from "./state.ts";
import { quote, ScriptError } from "./words.ts";

const LOG_FORMAT = "1";
// A terminal may put a time stamp in front, and power-up may put noise there.
const LOG_LINE = /\$([0-9A-F]{2})\s+([A-Z])\s+([^$*]{1,100})\*([0-9A-F]{2})/i;
const LOG_LINE_START = /\$[0-9A-F]{2}\s/i;
const COMMENTED = /^\s*([a-z]+\s[^#$]*)?#/i;
/** The kind of an entry that was once a log line. */
const DAMAGED = "?";

interface Entry {
  line: number;
  sequence: number;
  kind: string;
  text: string;
}

interface LoggedGame {
  line: number;
  format: string;
  hex: string;
  changes: InputChange[];
  end: number;
  loggedScore?: number;
  /** Why it cannot be replayed. */
  flaw?: ScriptError;
  /** A damaged line after its last good one. With nothing after it, the count shows no gap. */
  damagedEnd?: number;
}

/** A log line that a script quotes in a comment does not make it a capture. */
export function isCapture(lines: readonly string[]): boolean {
  return lines.some((line) => LOG_LINE.test(line) && !COMMENTED.test(line));
}

/** Reads one of a capture's games, counted from 1; the last by default. */
export function parseCapture(lines: readonly string[], cart: Cart, wanted?: number): Script {
  const entries = lines.flatMap((text, index) => readEntry(text, index + 1) ?? []);
  const games = splitIntoGames(entries);
  if (!games.length) {
    throw new UserError("the capture holds no start of a game: capture first, then start a game");
  }
  const number = wanted ?? games.length;
  const game = games[number - 1];
  if (!game) throw new UserError(`there is no game ${number}: the capture holds ${games.length}`);
  if (game.flaw) throw game.flaw;
  if (game.format !== LOG_FORMAT) {
    throw new ScriptError(game.line, `log format ${quote(game.format)} needs a later version`);
  }
  const block = blockOfState(game.hex, cart);
  if (!block) throw new ScriptError(game.line, "this game's starting state is incomplete");

  const notes = entries
    .filter(({ kind }) => kind === "F")
    .map(({ line, text }) => `line ${line}: the board reported ${quote(text)}`);
  if (games.length > 1) notes.push(`this is game ${number} of the ${games.length} in the capture`);
  const { changes, end, loggedScore, damagedEnd } = game;
  const replay = { block, changes, end };
  if (damagedEnd) notes.push(`line ${damagedEnd} is damaged, so the game's end may be missing`);
  else if (endsInPlay(replay, cart)) notes.push(`the log stops in mid-game, at step ${end}`);
  return { ...replay, loggedScore, notes };
}

function endsInPlay(replay: Replay, cart: Cart): boolean {
  new Playback(cart, replay).runTo(replay.end);
  return [State.Spawn, State.Falling].includes(cart.exports.state());
}

/** A line that is not the board's gives nothing. */
function readEntry(text: string, line: number): Entry | undefined {
  const match = LOG_LINE.exec(text);
  const damaged = { line, sequence: NaN, kind: DAMAGED, text };
  if (!match) return LOG_LINE_START.test(text) ? damaged : undefined;
  const [, sequence, kind, rest, checksum] = match;
  const tidy = rest.replace(/\s+/g, " ");
  // Only a notice has small letters of its own.
  const body = `${sequence} ${kind} `.toUpperCase() + (/f/i.test(kind) ? tidy : tidy.toUpperCase());
  const sum = [...body].reduce((total, character) => total + character.charCodeAt(0), 0);
  if (sum % 256 !== parseInt(checksum, 16)) return damaged;
  return { line, sequence: parseInt(sequence, 16), kind: kind.toUpperCase(), text: tidy };
}

/** The first line after power-up is the likeliest to be garbled, and a block implies its G line. */
function* withLostStarts(entries: readonly Entry[]): Generator<Entry> {
  let inBlock = false;
  for (const entry of entries) {
    if (entry.kind === "B" && !inBlock) {
      yield { ...entry, sequence: (entry.sequence + 255) % 256, kind: "G", text: LOG_FORMAT };
    }
    if ("GBKS".includes(entry.kind)) inBlock = "GB".includes(entry.kind);
    yield entry;
  }
}

function splitIntoGames(entries: readonly Entry[]): LoggedGame[] {
  const games: LoggedGame[] = [];
  let game: LoggedGame | undefined;
  let expected = 0;
  for (const entry of withLostStarts(entries)) {
    const { line, sequence, kind, text } = entry;
    if (kind === DAMAGED) {
      if (game) game.damagedEnd ??= line;
      continue;
    }
    const skips = sequence !== expected;
    expected = (sequence + 1) % 256;
    // After a power-up or a restart the count begins again, with a game or a notice.
    if (skips && sequence === 0 && "GF".includes(kind)) game = undefined;
    if (game) game.damagedEnd = undefined;
    if (game && kind === "L") {
      game.flaw ??= new ScriptError(line, `the board dropped ${text} lines of this game`);
    } else if (game && skips) {
      game.flaw ??= new ScriptError(line, "lines of this game were dropped or damaged before here");
    }

    if (kind === "G") games.push((game = { line, format: text, hex: "", changes: [], end: 0 }));
    else if (game && kind === "B") game.hex += text;
    else if (game && "KS".includes(kind)) addEvent(game, entry);
  }
  return games;
}

function addEvent(game: LoggedGame, { line, kind, text }: Entry): void {
  const match = (kind === "K" ? /^(\d+) ([0-9A-F]{2})$/i : /^(\d+) (\d+)$/).exec(text);
  const step = Number(match?.[1]);
  const earliest = Math.max(game.end, kind === "K" ? (game.changes.at(-1)?.at ?? 0) + 1 : 1);
  if (!match || step < earliest) {
    game.flaw ??= new ScriptError(line, `${quote(text)} is malformed or out of order`);
  } else if (step > MAX_STEPS) {
    game.flaw ??= new ScriptError(line, `a replay lasts at most ${MAX_STEPS} ms`);
  } else {
    if (kind === "K") game.changes.push({ at: step, inputs: parseInt(match[2], 16) });
    if (kind === "S") game.loggedScore = Number(match[2]);
    else if (step > game.end) game.loggedScore = undefined;
    game.end = step;
  }
}
