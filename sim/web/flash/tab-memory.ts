// What the flash dialog knows again after a reload. The tab's history holds it, so no other tab does.
import type { Result } from "./result.ts";

interface TabMemory {
  /** One that the user has yet to close. */
  result?: Result;
  /** The `--board` that has been chosen once already. After that, the user's own choice counts. */
  boardFlag?: string;
}

export function recall(): TabMemory {
  return history.state?.flashing ?? {};
}

export function remember(changes: TabMemory): void {
  history.replaceState({ ...history.state, flashing: { ...recall(), ...changes } }, "");
}
