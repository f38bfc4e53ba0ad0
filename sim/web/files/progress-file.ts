// Export and import of all progress.
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { UserError } from "../../../compiler/user-error.ts";
import { HEAD_BYTES, isProgress } from "../../console/script/other-files.ts";
import type { App } from "../app.ts";
import { importBackup, MAX_BACKUP_BYTES, writeBackup } from "../storage/backup.ts";
import { blame, download } from "./transfer.ts";

export function exportProgress({ game, cartStorage, notify }: App): void {
  game.keep();
  const { text, damage } = writeBackup(cartStorage);
  download("rdc-tetris-progress.json", new Blob([text], { type: "application/json" }));
  if (damage) notify(`Progress exported. ${damage}`);
}

/** By what it holds, whatever its name. */
export async function holdsProgress(file: File): Promise<boolean> {
  const head = await file.slice(0, HEAD_BYTES).arrayBuffer();
  return isProgress(legacyHookDecode(new Uint8Array(head)));
}

export async function importProgress(app: App, file: File): Promise<void> {
  try {
    if (file.size > MAX_BACKUP_BYTES) throw new UserError("this is too big for exported progress");
    const text = legacyHookDecode(new Uint8Array(await file.arrayBuffer()));
    app.suspend();
    app.notify(importBackup(app.cartStorage, text));
    app.changed();
  } catch (error) {
    blame(file, error, app.notify);
  }
}
