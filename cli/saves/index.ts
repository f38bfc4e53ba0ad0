// `rdc-tetris saves`: lists, backs up, restores or frees the saves on a board.
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Board } from "../../boards/board.ts";
import { BOARDS } from "../../boards/index.ts";
import { UserError } from "../../compiler/user-error.ts";
import { ADVICE } from "../../probe/advice.ts";
import { FlashFailure } from "../../probe/failure.ts";
import { type HaltedChip, withHaltedChip } from "../../probe/halted-chip.ts";
import { changeSavePages, type PageChange, readSavePages } from "../../probe/save-pages.ts";
import { newestRecords, type Save } from "../../sim/board/journal.ts";
import { concerning } from "../errors.ts";
import { findProbe } from "../flash/built-in.ts";
import { typedOrLastBoard } from "../flash/remembered.ts";
import { replaceFile } from "../replace-file.ts";
import { backupOf, keepCopy, readBackup } from "./backup.ts";
import { idOf, listOf } from "./list.ts";
import type { SavesOptions } from "./options.ts";
import { planForgetting, planRestore } from "./plan.ts";

const COPY_NAME = "saves-before-change.bin";

export async function manageSaves(options: SavesOptions): Promise<void> {
  const board = await typedOrLastBoard(options.board);
  const backup = options.in === undefined ? undefined : await readBackup(options.in);
  try {
    const saves = await withHaltedChip(await findProbe(), board.memory, async (chip) => {
      const pages = await readSavePages(chip, board.memory);
      const before = newestRecords(pages);
      if (!before.length) await checkBoard(chip, board);
      if (backup) return change(chip, board, before, planRestore(pages, backup));
      if (!options.forget) return before;
      checkHasSaves(before, options.forget);
      return change(chip, board, before, planForgetting(pages, options.forget));
    });
    console.log(listOf(saves));
    if (options.out !== undefined) await backUp(saves, options.out);
  } catch (error) {
    throw error instanceof FlashFailure ? new UserError(explain(error)) : error;
  }
}

/** Gives the saves as they are afterwards. */
async function change(
  chip: HaltedChip,
  { memory }: Board,
  before: Save[],
  changes: PageChange[],
): Promise<Save[]> {
  if (!changes.length) {
    console.log("The board has these saves already.");
    return before;
  }
  if (before.length) {
    const copy = await keepCopy(resolve(COPY_NAME), backupOf(before));
    console.log(`The saves as they were are in ${copy}. To go back, give that file to --in.`);
  }
  await changeSavePages(chip, memory, changes);
  console.log("Done. The board now has:");
  return newestRecords(await readSavePages(chip, memory));
}

async function backUp(saves: Save[], file: string): Promise<void> {
  if (!saves.length)
    throw new UserError(`There is nothing to back up, so ${file} was not written.`);
  const backup = backupOf(saves);
  // Someone who types --out for --in must not lose the backup.
  const old = existsSync(file) && (await concerning(file, () => readFileSync(file)));
  if (old && !old.equals(backup)) {
    console.log(`What ${file} held before is in ${await keepCopy(file, old)}.`);
  }
  await concerning(file, () => replaceFile(file, backup));
  console.log(`Backed up to ${file}.`);
}

function checkHasSaves(saves: Save[], carts: number[]): void {
  const unknown = carts.find((id) => !saves.some(({ cart }) => cart === id));
  if (unknown === undefined) return;
  throw new UserError(
    `No save has the id ${idOf(unknown)}. Nothing was changed.\n${listOf(saves)}`,
  );
}

/** A larger chip keeps its saves elsewhere, and may have code here. Its stack's top gives it away. */
async function checkBoard({ link }: HaltedChip, { name, memory }: Board): Promise<void> {
  const stackTop = await link.readWord(memory.flashStart);
  const other = BOARDS.find(({ memory }) => memory.ramStart + memory.ramBytes === stackTop);
  if (!other || other.memory.flashBytes === memory.flashBytes) return;
  throw new UserError(
    `The chip's program is for the ${other.name}, which keeps its saves in another place.\n` +
      `Add --board ${other.name}, or first flash an image for the ${name}.`,
  );
}

/** The advice for a failure part of the way through is about flashing, and does not fit here. */
function explain({ reason, message }: FlashFailure): string {
  const wasCutShort = [
    "lost-probe",
    "lost-chip",
    "erase-failed",
    "write-failed",
    "mismatch",
  ].includes(reason);
  const advice = wasCutShort
    ? [
        reason === "mismatch" ? "What was read back from the chip is wrong." : ADVICE[reason][0],
        "Each cart has its old save or its new one. Check the wires and the battery, and run the command again.",
      ]
    : ADVICE[reason];
  return [...advice, "", "The built-in driver said:", `  ${message}`].join("\n");
}
