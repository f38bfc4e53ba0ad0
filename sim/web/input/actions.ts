// What a key, a pad or a button on the page can ask for, whatever the cart.
import { BUTTON_COUNT } from "../../../assembly/console/contract.ts";
import { BUTTON_PLACES } from "../../../boards/index.ts";
import type { Pads } from "../../../boards/pads.ts";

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

/** Each hand has the pad that it has on the controller. */
const PAD_KEYS: Pads<string> = {
  left: { north: "KeyW", west: "KeyA", east: "KeyD", south: "KeyS" },
  right: { north: "ArrowUp", west: "ArrowLeft", east: "ArrowRight", south: "ArrowDown" },
};

export const BOARD_ACTIONS: KeyedActions = Object.fromEntries(
  BUTTON_PLACES.map(({ side, direction }, index) => [
    `button${index + 1}`,
    { label: `Button ${index + 1}`, keys: [PAD_KEYS[side][direction]] },
  ]),
);

/** The drawing, and a cart's hints, name the board's buttons by number. */
export function numberedButton(code: string): Action | undefined {
  const number = Number(/^Digit(\d)$/.exec(code)?.[1]);
  return number >= 1 && number <= BUTTON_COUNT ? `button${number}` : undefined;
}
