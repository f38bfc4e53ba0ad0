import type { App } from "../app.ts";
import { openDialog } from "../ui/dom.ts";
import { PAD_BUTTONS, type PadControl } from "./pad-layout.ts";

/** Pads send no events, and a tap can be shorter than a frame. */
const POLL_EVERY_MS = 4;
// Two thresholds, so that a stick resting near one of them does not chatter.
const STICK_PRESS = 0.5;
const STICK_RELEASE = 0.35;

export class Gamepads {
  /** The controls that are down, by the index of each usable pad. */
  private readonly pads = new Map<number, Set<PadControl>>();
  private timer?: number;

  constructor(private readonly app: App) {
    addEventListener("gamepadconnected", ({ gamepad }) => this.connect(gamepad));
    addEventListener("gamepaddisconnected", ({ gamepad }) => this.disconnect(gamepad));
  }

  get connected(): boolean {
    return this.pads.size > 0;
  }

  /** What a gamepad's Start button would do now. */
  get startHint(): string {
    const { phase, game } = this.app;
    if (phase === "replay") return "";
    const verb = phase === "menu" ? "go back" : game.proceedLabel.toLowerCase();
    return `To ${verb}, press the gamepad's Start button.`;
  }

  private connect({ id, index, mapping }: Gamepad): void {
    if (mapping !== "standard") {
      this.app.notify(`The gamepad "${id}" lacks the standard mapping, so it cannot be used.`);
      return;
    }
    this.pads.set(index, new Set());
    this.timer ??= window.setInterval(() => this.poll(), POLL_EVERY_MS);
    this.app.notify(`Gamepad connected. ${this.startHint}`);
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
    const { controls } = this.app.game;
    const pads = navigator.getGamepads();
    for (const [index, down] of this.pads) {
      const pad = pads[index];
      if (!pad) continue;
      for (const control of controls.pad) {
        const wasDown = down.has(control);
        if (isDown(pad, control, wasDown) === wasDown) continue;
        const source = `pad ${index} ${control.name}`;
        if (wasDown) {
          down.delete(control);
          this.app.release(source, time);
        } else {
          down.add(control);
          const isOurs = document.hasFocus() && !openDialog();
          // A replay has no use for the board's buttons.
          const action = this.app.replay ? control.action : controls.actionOfPad(control);
          if (isOurs) this.app.press(source, action, time);
        }
      }
    }
  }
}

function isDown(pad: Gamepad, { name }: PadControl, wasDown: boolean): boolean {
  if (PAD_BUTTONS.includes(name)) return pad.buttons[PAD_BUTTONS.indexOf(name)]?.pressed ?? false;
  const tilt = name === "Stick ←" ? -pad.axes[0] : pad.axes[0];
  return tilt > (wasDown ? STICK_RELEASE : STICK_PRESS);
}
