// A backup is what the save pages could hold: each cart's newest record, and then erased bytes.
import { createReadStream, existsSync, writeFileSync } from "node:fs";
import { format, parse } from "node:path";
import { UserError } from "../../compiler/user-error.ts";
import {
  ERASED,
  newestRecords,
  recordOf,
  recordsIn,
  type Save,
  SAVE_PAGES_BYTES,
} from "../../sim/board/journal.ts";
import { concerning } from "../errors.ts";

export function backupOf(saves: readonly Save[]): Buffer {
  const records = Buffer.concat(saves.map((save, index) => recordOf(save, 2 * (index + 1))));
  const backup = Buffer.alloc(SAVE_PAGES_BYTES, ERASED);
  backup.set(records);
  return backup;
}

/** All of the file is checked, so that damage never passes for a backup of fewer saves. */
export function readBackup(file: string): Promise<Save[]> {
  return concerning(file, async () => {
    const bytes = Buffer.concat(await createReadStream(file, { end: SAVE_PAGES_BYTES }).toArray());
    const records = recordsIn(bytes);
    const rest = Buffer.from(bytes);
    for (const { at, end } of records) rest.fill(ERASED, at, end);
    if (records.length && rest.equals(Buffer.alloc(SAVE_PAGES_BYTES, ERASED))) {
      return newestRecords(bytes);
    }
    throw new UserError(
      `this is damaged, or is no backup from "rdc-tetris saves --out". Nothing was changed.`,
    );
  });
}

/** Writes a new file with this name, or with a number added if that is taken. Gives its name. */
export function keepCopy(name: string, bytes: Uint8Array): Promise<string> {
  const { dir, name: stem, ext } = parse(name);
  let file = name;
  for (let count = 2; existsSync(file); count++)
    file = format({ dir, name: `${stem}-${count}`, ext });
  return concerning(file, () => {
    writeFileSync(file, bytes, { flag: "wx", flush: true });
    return file;
  });
}
