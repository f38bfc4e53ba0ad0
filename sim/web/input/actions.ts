// What a key, a pad or a button on the page can ask for, whatever the cart.
import { BUTTON_COUNT } from "../../../assembly/console/contract.ts";

/** An input of the cart, by its name in scripts, or one of the page's commands. */
export type Action = string;

/** Keys are KeyboardEvent.code: places, whatever the layout. */
export type KeyedActions = Readonly<Record<Action, { label: string; keys: readonly string[] }>>;

/** A table in the key editor. */
export interface KeyGroup {
  title: string;
  actions: KeyedActions;
  /** Its keys may have a second use in the other groups, for when they press no button. */
  overlays?: boolean;
}

export const PAGE_ACTIONS: KeyedActions = {
  fullscreen: { label: "Full screen", keys: ["KeyF", "F11"] },
  view: { label: "Controller view", keys: ["KeyV"] },
  picture: { label: "Save picture", keys: ["KeyI"] },
  download: { label: "Download game", keys: ["KeyG"] },
};

export const BOARD_ACTIONS: KeyedActions = {
  button1: { label: "Button 1", keys: ["KeyB"] },
  button2: { label: "Button 2", keys: ["KeyZ"] },
  button3: { label: "Button 3", keys: ["KeyX"] },
  button4: { label: "Button 4", keys: ["KeyC"] },
  button5: { label: "Button 5", keys: ["ArrowDown"] },
  button6: { label: "Button 6", keys: ["ArrowLeft"] },
  button7: { label: "Button 7", keys: ["ArrowRight"] },
  button8: { label: "Button 8", keys: ["ArrowUp"] },
};

/** The drawing, and a cart's hints, name the board's buttons by number. */
export function numberedButton(code: string): Action | undefined {
  const number = Number(/^Digit(\d)$/.exec(code)?.[1]);
  return number >= 1 && number <= BUTTON_COUNT ? `button${number}` : undefined;
}
