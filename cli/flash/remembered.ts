// The board and the picture flags of the last flash that succeeded, which the next one uses too.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { Board } from "../../boards/board.ts";
import { BOARDS, DEFAULT_BOARD, findBoard } from "../../boards/index.ts";
import type { PictureFlags } from "../../boards/picture-flags.ts";
import { UserError } from "../../compiler/user-error.ts";
import { PICTURE_FLAG_NAMES } from "../../probe/symptoms.ts";
import { concerning } from "../errors.ts";
import { replaceFile } from "../replace-file.ts";
import { flagOf, type FlashOptions } from "./options.ts";

const VERSION = 1;

interface Remembered {
  version: number;
  board: string;
  /** By board, since a flag that cures one panel spoils another. */
  flags: Record<string, (keyof PictureFlags)[]>;
}

const NOTHING: Remembered = { version: VERSION, board: DEFAULT_BOARD.name, flags: {} };

const settingsFile = (): string =>
  join(process.env.RDC_TETRIS_SETTINGS || join(homedir(), ".rdc-tetris"), "flash.json");

const flagsOn = (flags: PictureFlags): (keyof PictureFlags)[] =>
  PICTURE_FLAG_NAMES.filter((name) => flags[name]);

/** Fills in what was not typed, and says what will be used. */
export async function withRemembered<Options extends FlashOptions>(
  typed: Options,
): Promise<Options & { board: string }> {
  const last = await recall(typed);
  const board = typed.board ?? last.board;
  const kept = (last.flags[board] ?? []).filter((name) => typed[name] === undefined);
  const options = { ...typed, board, ...Object.fromEntries(kept.map((name) => [name, true])) };

  const flags = flagsOn(options).map(flagOf).join(" ") || "and no picture flags";
  console.log(`Using --board ${board} ${flags}.`);
  const recalled = kept.map(flagOf);
  if (!typed.board && board !== DEFAULT_BOARD.name) recalled.unshift("--board");
  if (recalled.length) {
    console.log(`Remembered from an earlier flash: ${recalled.join(" ")}. To undo, add --forget.`);
  }
  return options;
}

/** For the commands that reach a board after its flash. It says so if that is not the default one. */
export async function typedOrLastBoard(typed?: string): Promise<Board> {
  const name = typed ?? (await recall({}, "Delete it, or add --board.")).board;
  if (!typed && name !== DEFAULT_BOARD.name) {
    console.error(`Using --board ${name}, as the last flash did.`);
  }
  return findBoard(name);
}

/** The board is flashed by now, so a failure here is only a note. */
export async function remember(board: string, options: FlashOptions): Promise<void> {
  try {
    const flags = { ...(await recall(options)).flags, [board]: flagsOn(options) };
    const text = JSON.stringify({ version: VERSION, board, flags } satisfies Remembered, null, 2);
    await concerning(settingsFile(), () => replaceFile(settingsFile(), `${text}\n`));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    console.error(`The board and the flags could not be remembered. ${error.message}`);
  }
}

async function recall(
  { forget }: FlashOptions,
  remedy = "To replace it, add --forget.",
): Promise<Remembered> {
  const file = settingsFile();
  if (forget || !existsSync(file)) return NOTHING;
  return concerning(file, () => {
    const remembered = parse(legacyHookDecode(readFileSync(file)));
    if (remembered) return remembered;
    throw new UserError(`it is damaged, or from a newer version. ${remedy}`);
  });
}

function parse(text: string): Remembered | undefined {
  try {
    const data = JSON.parse(text) as Remembered;
    const isSound =
      data.version === VERSION &&
      BOARDS.some(({ name }) => name === data.board) &&
      Object.values(data.flags).every((names) =>
        names.every((name) => PICTURE_FLAG_NAMES.includes(name)),
      );
    return isSound ? data : undefined;
  } catch {
    return undefined;
  }
}
