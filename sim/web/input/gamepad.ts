import type { App } from "../app.ts";
import { type Action, MENU } from "./actions.ts";

interface Control {
  /** In the standard mapping: a button's index, or a side of the left stick. */
  place: number | "stick-left" | "stick-right";
  name: string;
  action: Action;
  inMenu?: Action;
}

const CONTROLS: readonly Control[] = [
  { place: 14, name: "D-pad ←", action: "left" },
  { place: 15, name: "D-pad →", action: "right" },
  { place: 13, name: "D-pad ↓", action: "soft", inMenu: MENU.down },
  { place: 12, name: "D-pad ↑", action: "hard", inMenu: MENU.up },
  { place: "stick-left", name: "Stick ←", action: "left" },
  { place: "stick-right", name: "Stick →", action: "right" },
  { place: 0, name: "South", action: "cw", inMenu: MENU.choose },
  { place: 1, name: "East", action: "ccw", inMenu: MENU.back },
  { place: 2, name: "West", action: "hold" },
  { place: 3, name: "North", action: "hard" },
  { place: 4, name: "Left bumper", action: "hold" },
  { place: 5, name: "Right bumper", action: "hold" },
  { place: 8, name: "Select", action: "retry" },
  { place: 9, name: "Start", action: "pause" },
  { place: 10, name: "L stick", action: "menu" },
  { place: 11, name: "R stick", action: "next-mode" },
];

/** Pads send no events, and a tap can be shorter than a frame. */
const POLL_EVERY_MS = 4;
// Two thresholds, so that a stick resting near one of them does not chatter.
const STICK_PRESS = 0.5;
const STICK_RELEASE = 0.35;

/** The first control that the pad has for an action. */
export function padNameOf(action: Action): string | undefined {
  return CONTROLS.find((control) => control.action === action)?.name;
}

export class Gamepads {
  /** The controls that are down, by the index of each usable pad. */
  private readonly pads = new Map<number, Set<Control>>();
  private timer?: number;

  constructor(private readonly app: App) {
    addEventListener("gamepadconnected", ({ gamepad }) => this.connect(gamepad));
    addEventListener("gamepaddisconnected", ({ gamepad }) => this.disconnect(gamepad));
  }

  get connected(): boolean {
    return this.pads.size > 0;
  }

  private connect({ id, index, mapping }: Gamepad): void {
    if (mapping !== "standard") {
      this.app.notify(`The gamepad "${id}" lacks the standard mapping, so it cannot be used.`);
      return;
    }
    this.pads.set(index, new Set());
    this.timer ??= window.setInterval(() => this.poll(), POLL_EVERY_MS);
    this.app.notify("Gamepad connected.");
    this.app.changed();
  }

  private disconnect({ index }: Gamepad): void {
    if (!this.pads.delete(index)) return;
    if (!this.connected) {
      clearInterval(this.timer);
      this.timer = undefined;
    }
    this.app.suspend();
    this.app.notify("Gamepad disconnected.");
  }

  private poll(): void {
    const time = performance.now();
    const pads = navigator.getGamepads();
    for (const [index, down] of this.pads) {
      const pad = pads[index];
      if (!pad) continue;
      for (const control of CONTROLS) {
        const wasDown = down.has(control);
        if (isDown(pad, control, wasDown) === wasDown) continue;
        const source = `pad ${index} ${control.name}`;
        if (wasDown) {
          down.delete(control);
          this.app.release(source, time);
        } else {
          down.add(control);
          const isOurs = document.hasFocus() && !document.querySelector("dialog[open]");
          if (isOurs) this.app.press(source, this.actionFor(control), time);
        }
      }
    }
  }

  private actionFor({ action, inMenu }: Control): Action {
    if (this.app.phase === "menu") return inMenu ?? action;
    return this.app.phase === "launch" && action === "pause" ? "proceed" : action;
  }
}

function isDown(pad: Gamepad, { place }: Control, wasDown: boolean): boolean {
  if (typeof place === "number") return pad.buttons[place]?.pressed ?? false;
  const tilt = place === "stick-left" ? -pad.axes[0] : pad.axes[0];
  return tilt > (wasDown ? STICK_RELEASE : STICK_PRESS);
}
