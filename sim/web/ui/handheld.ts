import { BUTTON_PLACES } from "../../../boards/index.ts";
import type { App, Phase } from "../app.ts";
import { BOARD_ACTIONS } from "../input/actions.ts";
import { byId, make, setText } from "./dom.ts";
import { firstKeyName } from "./key-names.ts";

const ACTIONS = Object.keys(BOARD_ACTIONS);

/** A button has room for two short lines. */
const SHORT_LABELS: Partial<Record<string, string>> = {
  "turn left": "turn ↺",
  "turn right": "turn ↻",
  previous: "prev.",
};

/** The Controller view's eight buttons. Each is down for as long as a pointer holds it. */
export class Handheld {
  private readonly buttons: HTMLButtonElement[];
  /** The button that each pointer holds, and the phase in which it was pressed. */
  private readonly grips = new Map<number, { index: number; phase: Phase }>();

  constructor(private readonly app: App) {
    this.buttons = BUTTON_PLACES.map(({ side, direction }, index) => {
      const button = make(
        "button",
        { class: direction, "data-repeats": "" },
        make("strong", {}, String(index + 1)),
        make("small", {}),
        make("kbd", {}),
      );
      this.listen(button, index);
      return byId(`${side}-pad`).appendChild(button);
    });
    // A long press on a touch screen would open the browser's menu.
    byId("handheld").addEventListener("contextmenu", (event) => {
      if (app.options.switches.view === "controller") event.preventDefault();
    });
  }

  render(): void {
    const { game, options, replay } = this.app;
    if (options.switches.view !== "controller") return;
    const labels = replay ? [] : game.controls.buttonLabels();
    setText(byId("long-presses"), replay ? "" : game.controls.longPresses().join(" · "));
    this.buttons.forEach((button, index) => {
      const label = labels[index] ?? "";
      const key = replay ? "" : firstKeyName(options.bindings.keys[ACTIONS[index]]);
      setText(button.querySelector("small")!, SHORT_LABELS[label] ?? label.replace(" ", "\n"));
      setText(button.querySelector("kbd")!, key);
      button.setAttribute("aria-label", `Button ${index + 1}${label && `: ${label}`}`);
    });
  }

  /** Lights the buttons that the cart sees down, whoever or whatever presses them. */
  showPresses(): void {
    const { replay, game } = this.app;
    const down = replay ? replay.inputs : game.live.countedInputs();
    this.buttons.forEach((button, index) =>
      button.classList.toggle("down", (down >> index) % 2 > 0),
    );
  }

  private listen(button: HTMLButtonElement, index: number): void {
    button.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      event.preventDefault();
      button.setPointerCapture(event.pointerId);
      this.press(event, index);
    });
    button.addEventListener("pointermove", (event) => this.slide(event));
    for (const type of ["pointerup", "pointercancel"] as const) {
      button.addEventListener(type, (event) => this.release(event));
    }
    // From the keyboard or a screen reader, with no pointer behind it.
    button.addEventListener("click", ({ detail }) => detail || this.app.perform(ACTIONS[index]));
  }

  private press({ pointerId, timeStamp }: PointerEvent, index: number): void {
    this.app.press(`pointer ${pointerId}`, ACTIONS[index], timeStamp);
    this.grips.set(pointerId, { index, phase: this.app.phase });
  }

  private release({ pointerId, timeStamp }: PointerEvent): void {
    this.grips.delete(pointerId);
    this.app.release(`pointer ${pointerId}`, timeStamp);
  }

  /** A thumb that only strays off its button keeps it, until it reaches another. */
  private slide(event: PointerEvent): void {
    const grip = this.grips.get(event.pointerId);
    const under = document.elementFromPoint(event.clientX, event.clientY);
    const index = this.buttons.findIndex((button) => button.contains(under));
    // In another phase it may be the buttons that have moved.
    if (grip?.phase !== this.app.phase || index < 0 || index === grip.index) return;
    this.release(event);
    this.press(event, index);
  }
}
