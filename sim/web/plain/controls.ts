// A cart gets from keys and pads only what the board could give it.
import type { ControlRow, Controls } from "../game/game.ts";
import { type Action, BOARD_ACTIONS, type KeyedActions, type KeyGroup } from "../input/actions.ts";
import { numberedButton, PAGE_ACTIONS } from "../input/actions.ts";
import { BOARD_PAD, type PadControl, padNameOf } from "../input/pad-layout.ts";
import type { Options } from "../storage/options.ts";
import { keyNames } from "../ui/key-names.ts";

const PINS: KeyedActions = {
  ...BOARD_ACTIONS,
  "limit-left": { label: "Left limit", keys: ["KeyQ"] },
  "limit-right": { label: "Right limit", keys: ["KeyE"] },
};

export const KEY_GROUPS: readonly KeyGroup[] = [
  { title: "Controller", actions: PINS },
  {
    title: "Page",
    actions: {
      pause: { label: "Pause", keys: ["Escape", "KeyP"] },
      retry: { label: "Restart", keys: ["KeyR"] },
      ...PAGE_ACTIONS,
    },
  },
];

const PAD: readonly PadControl[] = [
  ...BOARD_PAD,
  { name: "Left bumper", action: "limit-left" },
  { name: "Right bumper", action: "limit-right" },
  { name: "Start", action: "pause" },
  { name: "Select", action: "retry" },
];

export class PlainControls implements Controls {
  readonly pad = PAD;

  constructor(private readonly options: Options) {}

  actionOfKey(code: string): Action | undefined {
    if (code.endsWith("Enter")) return "proceed";
    return this.options.bindings.actionOf(code) ?? numberedButton(code);
  }

  actionOfPad({ action }: PadControl): Action {
    return action;
  }

  rows(): ControlRow[] {
    return Object.entries(PINS).map(([action, { label }]) => {
      const digit = action.replace("button", "Digit");
      const numbered = this.actionOfKey(digit) === action ? [digit] : [];
      const codes = new Set([...this.options.bindings.keys[action], ...numbered]);
      return { label, keys: keyNames([...codes]), pad: padNameOf(PAD, action) };
    });
  }

  buttonLabels(): string[] {
    return [];
  }

  longPresses(): string[] {
    return [];
  }
}
