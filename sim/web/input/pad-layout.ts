import type { Action } from "./actions.ts";

/** The buttons of the standard mapping, by index. */
export const PAD_BUTTONS = [
  ...["South", "East", "West", "North"],
  ...["Left bumper", "Right bumper", "Left trigger", "Right trigger"],
  ...["Select", "Start", "L stick", "R stick"],
  ...["D-pad ↑", "D-pad ↓", "D-pad ←", "D-pad →"],
];

export interface PadControl {
  /** One of PAD_BUTTONS, or a side of the left stick: "Stick ←" or "Stick →". */
  name: string;
  action: Action;
}

/** The first control that a pad has for an action. */
export function padNameOf(pad: readonly PadControl[], action: Action): string | undefined {
  return pad.find((control) => control.action === action)?.name;
}
