// Everything that a key, a pad or a button on the page can ask for. Inputs of the cart and modes
// go by their names in sim/names.ts. Keys are KeyboardEvent.code: places, whatever the layout.

interface Description {
  label: string;
  keys: readonly string[];
}

export const PLAY_ACTIONS = {
  left: { label: "Move left", keys: ["ArrowLeft", "KeyA"] },
  right: { label: "Move right", keys: ["ArrowRight", "KeyD"] },
  soft: { label: "Soft drop", keys: ["ArrowDown", "KeyS"] },
  hard: { label: "Hard drop", keys: ["Space"] },
  cw: { label: "Turn right", keys: ["ArrowUp", "KeyW", "KeyX"] },
  ccw: { label: "Turn left", keys: ["KeyZ", "KeyQ"] },
  hold: { label: "Hold piece", keys: ["KeyC", "ShiftLeft", "ShiftRight"] },
  pause: { label: "Pause", keys: ["Escape", "KeyP"] },
  retry: { label: "Restart", keys: ["KeyR"] },
  menu: { label: "Menu", keys: ["KeyO"] },
} satisfies Record<string, Description>;

export const MODE_ACTIONS = {
  marathon: { label: "Marathon", keys: ["Digit1"] },
  sprint: { label: "Sprint", keys: ["Digit2"] },
  ultra: { label: "Ultra", keys: ["Digit3"] },
  classic: { label: "Classic", keys: ["Digit4"] },
  arcade: { label: "Arcade", keys: ["Digit5"] },
  five: { label: "Five", keys: ["Digit6"] },
} satisfies Record<string, Description>;

export const PAGE_ACTIONS = {
  save: { label: "Save", keys: ["KeyK"] },
  load: { label: "Load", keys: ["KeyL"] },
  sound: { label: "Sound", keys: ["KeyM"] },
  music: { label: "Music", keys: ["KeyN"] },
  fullscreen: { label: "Full screen", keys: ["KeyF", "F11"] },
  view: { label: "Controller view", keys: ["KeyV"] },
  picture: { label: "Save picture", keys: ["KeyI"] },
  download: { label: "Download game", keys: ["KeyG"] },
} satisfies Record<string, Description>;

/** These keys count in the Controller view only, where they go before any other use. */
export const BOARD_ACTIONS = {
  button1: { label: "Button 1", keys: ["KeyB"] },
  button2: { label: "Button 2", keys: ["KeyZ"] },
  button3: { label: "Button 3", keys: ["KeyX"] },
  button4: { label: "Button 4", keys: ["KeyC"] },
  button5: { label: "Button 5", keys: ["ArrowDown"] },
  button6: { label: "Button 6", keys: ["ArrowLeft"] },
  button7: { label: "Button 7", keys: ["ArrowRight"] },
  button8: { label: "Button 8", keys: ["ArrowUp"] },
} satisfies Record<string, Description>;

export const KEY_ACTIONS = { ...PLAY_ACTIONS, ...MODE_ACTIONS, ...PAGE_ACTIONS, ...BOARD_ACTIONS };

export type KeyAction = keyof typeof KEY_ACTIONS;
export type ModeAction = keyof typeof MODE_ACTIONS;

/** `proceed` is the panel's main button: it starts, pauses, resumes or plays again. */
export type Action =
  KeyAction | "proceed" | "click" | "next-mode" | "download-previous" | "close-replay";

export function namesOf<T extends object>(actions: T): (keyof T)[] {
  return Object.keys(actions) as (keyof T)[];
}

/** What the cart's menu makes of the direct actions. */
export const MENU = {
  up: "ccw",
  down: "cw",
  less: "left",
  more: "right",
  choose: "hard",
  back: "pause",
} satisfies Record<string, Action>;
