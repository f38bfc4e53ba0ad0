import { BUTTON_PLACES } from "../../../boards/index.ts";
import type { Pads } from "../../../boards/pads.ts";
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

const THUMB_BUTTONS: Pads<string> = {
  left: { north: "D-pad ↑", west: "D-pad ←", east: "D-pad →", south: "D-pad ↓" },
  right: { north: "North", west: "West", east: "East", south: "South" },
};

/** The board's buttons, each under the thumb that it has on the controller. Button1 first. */
export const BOARD_PAD: readonly PadControl[] = BUTTON_PLACES.map(({ side, direction }, index) => ({
  name: THUMB_BUTTONS[side][direction],
  action: `button${index + 1}`,
}));

/** The first control that a pad has for an action. */
export function padNameOf(pad: readonly PadControl[], action: Action): string | undefined {
  return pad.find((control) => control.action === action)?.name;
}
