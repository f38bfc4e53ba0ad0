// One text that belongs to this tab alone, and outlasts its reload. Nothing is lost without it.
import { KEY_PREFIX } from "./store.ts";

const KEY = `${KEY_PREFIX}tab`;

export function readTabNote(): string | undefined {
  try {
    return sessionStorage.getItem(KEY) ?? undefined;
  } catch {
    return undefined;
  }
}

export function writeTabNote(text: string): void {
  try {
    sessionStorage.setItem(KEY, text);
  } catch {
    // The store has told the player that storage is blocked.
  }
}
