// Files in and out of the browser.
import { UserError } from "../../../compiler/user-error.ts";
import type { Notify } from "../storage/store.ts";
import { byId } from "../ui/dom.ts";

/** Long enough for the browser to have begun the download. */
const KEEP_URL_MS = 60_000;

export function download(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}

/** Gives what opens the browser's file chooser for a hidden input. */
export function filePicker(id: string, take: (file: File) => void): () => void {
  const picker = byId<HTMLInputElement>(id);
  picker.addEventListener("change", () => {
    if (picker.files?.length) take(picker.files[0]);
    picker.value = "";
  });
  return () => picker.click();
}

export function acceptDroppedFiles(take: (file: File) => void): void {
  const showTarget = (shown: boolean): boolean => document.body.classList.toggle("drop", shown);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    showTarget(true);
  });
  addEventListener("dragleave", () => showTarget(false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    showTarget(false);
    const file = event.dataTransfer?.files[0];
    if (file) take(file);
  });
}

/** Tells the player what is wrong with a file. Any other error is the page's own. */
export function blame(file: File, error: unknown, notify: Notify): void {
  // A folder, or a file that has gone, gives a DOMException.
  if (!(error instanceof UserError || error instanceof DOMException)) throw error;
  notify(`${file.name}: ${error.message}`);
}
