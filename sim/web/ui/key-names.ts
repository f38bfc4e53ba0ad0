const NAMES: Partial<Record<string, string>> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
  Backspace: "⌫",
  ShiftLeft: "Shift",
  ShiftRight: "Right Shift",
};

let layout: ReadonlyMap<string, string> = new Map();

/** Only Chromium tells what is printed on the keys. Elsewhere they get their US names. */
export async function learnKeyboardLayout(): Promise<void> {
  const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<typeof layout> } };
  // It refuses inside a frame.
  layout = (await keyboard?.getLayoutMap().catch(() => undefined)) ?? layout;
}

export function keyName(code: string): string {
  // AZERTY's digits need Shift, but it is by them that people know those keys.
  const printed = code.startsWith("Digit") ? undefined : layout.get(code)?.toUpperCase();
  return NAMES[code] ?? printed ?? code.replace(/^(Key|Digit)/, "").replace(/^Numpad/, "Num ");
}

/** The name of the first of an action's keys, if it has any. */
export function firstKeyName([code]: readonly string[] = []): string {
  return code ? keyName(code) : "";
}

/** With both Shift keys as one. */
export function keyNames(codes: readonly string[]): string[] {
  return codes.filter((code) => code !== "ShiftRight" || !codes.includes("ShiftLeft")).map(keyName);
}
