// Reads the board's UART log as a serial terminal saved it. docs/internals/log-format.md has the format.
import { UserError } from "../../../compiler/user-error.ts";
import type { Dialect } from "./dialect.ts";
import { framesOf } from "./frames.ts";
import { bytesOfHex } from "./hex.ts";
import type { LoggedGame } from "./logged-game.ts";
import { Notices } from "./notices.ts";
import type { Script } from "./replay.ts";
import { Splitter } from "./splitter.ts";
import { concerningLine, quote, ScriptError } from "./words.ts";

const LOG_FORMATS = ["1", "2", "3"];

/** Reads one of a capture's games, counted from 1; the last by default. */
export function parseCapture(text: string, dialect: Dialect, wanted?: number): Script {
  const splitter = new Splitter(wanted);
  const notices = new Notices();
  for (const frame of framesOf(text)) {
    splitter.add(frame);
    notices.add(frame, splitter.count, Boolean(splitter.game));
  }

  const { count, chosen } = splitter;
  if (count && !chosen) {
    throw new UserError(`there is no game ${wanted}: the capture holds ${count}`);
  }
  const number = wanted ?? count;
  const { notes, traps, hang } = notices;
  if (count > 1) notes.push(`this is game ${number} of the ${count} in the capture`);
  try {
    return {
      ...scriptOf(chosen, dialect, notes),
      traps: traps.map((trap) => ({ ...trap, endsIt: trap.game === number })),
      hang: hang && { ...hang, endsIt: hang.game === number },
    };
  } catch (error) {
    // Where the cart stopped is worth knowing even with no game to replay.
    if (!(error instanceof UserError && traps.length)) throw error;
    notes.push(`nothing is replayed: ${error.message}`);
    const nothing = { block: new Uint8Array(), changes: [], end: 0 };
    return { ...nothing, notes, traps: traps.map((trap) => ({ ...trap, endsIt: true })) };
  }
}

export function scriptOf(game: LoggedGame | undefined, dialect: Dialect, notes: string[]): Script {
  if (!game) {
    throw new UserError("the capture holds no start of a game: capture first, then start a game");
  }
  const { line, header, flaw, changes, events, end, scores, damagedEnd } = game;
  if (flaw) throw new ScriptError(flaw.line, flaw.cause);
  if (!header && !dialect.hasSnapshots) {
    throw new ScriptError(line, "this game's first line was lost, and its seed with it");
  }
  const [format, ...numbers] = header ?? [LOG_FORMATS[0]];
  if (!LOG_FORMATS.includes(format)) {
    throw new ScriptError(line, `log format ${quote(format)} needs a later version`);
  }
  const [id = 0, , seed, held] = numbers.map((digits) => parseInt(digits, 16));
  if (header && id !== dialect.cart.info.id) {
    throw new ScriptError(
      line,
      `this is another cart's game: ${id ? "name that cart's folder with" : "play it without"} --cart`,
    );
  }
  const open = (): Uint8Array => dialect.openState(bytesOfHex(game.hex));
  // Only a game that begins at power-up, and so has a seed, can begin without a block.
  const hadNoSave = !game.hex && seed !== undefined;
  const block = hadNoSave
    ? new Uint8Array()
    : concerningLine(line, "this game's starting state", open);

  if (damagedEnd) notes.push(`line ${damagedEnd} is damaged, so the game's end may be missing`);
  const looksComplete = !damagedEnd;
  return { block, seed, held, changes, events, end, scores, looksComplete, notes };
}
