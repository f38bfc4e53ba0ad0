import { BUTTON_COUNT } from "../../../assembly/contract.ts";
import type { App } from "../app.ts";
import { BOARD_ACTIONS, namesOf } from "../input/actions.ts";
import { byId, make, setText } from "./dom.ts";
import { firstKeyName } from "./key-names.ts";

const ACTIONS = namesOf(BOARD_ACTIONS);

/** Button1 first. The real board's arrangement is undocumented; this one suits the default jobs. */
const PLACES = [
  ["right", "north"],
  ["right", "west"],
  ["right", "east"],
  ["right", "south"],
  ["left", "south"],
  ["left", "west"],
  ["left", "east"],
  ["left", "north"],
];

/** In the order of the buttons that have them by default. */
const JOBS = ["extra", "turn left", "turn right", "pause", "drop", "left", "right", "extra"];

const SHORT_JOBS: Partial<Record<string, string>> = {
  "turn left": "turn ↺",
  "turn right": "turn ↻",
};

/** The Controller view's eight buttons. Each is down for as long as a pointer holds it. */
export class Handheld {
  private readonly buttons: HTMLButtonElement[];

  constructor(private readonly app: App) {
    this.buttons = PLACES.map(([pad, side], index) => {
      const button = make(
        "button",
        { class: side },
        make("strong", {}, String(index + 1)),
        make("small", {}),
        make("kbd", {}),
      );
      this.listen(button, index);
      return byId(`${pad}-pad`).appendChild(button);
    });
    // A long press on a touch screen would open the browser's menu.
    byId("handheld").addEventListener("contextmenu", (event) => {
      if (app.options.switches.view === "controller") event.preventDefault();
    });
  }

  render(): void {
    const { cart, options } = this.app;
    if (options.switches.view !== "controller") return;
    for (let job = 0; job < BUTTON_COUNT; job++) {
      const index = cart.exports.buttonFor(job);
      const button = this.buttons[index];
      setText(button.querySelector("small")!, SHORT_JOBS[JOBS[job]] ?? JOBS[job]);
      setText(button.querySelector("kbd")!, firstKeyName(options.bindings[ACTIONS[index]]));
      button.ariaLabel = `Button ${index + 1}: ${JOBS[job]}`;
    }
  }

  /** Lights the buttons that the cart sees down, whoever or whatever presses them. */
  showPresses(): void {
    const down = this.app.cart.exports.countedInputs();
    this.buttons.forEach((button, index) =>
      button.classList.toggle("down", (down >> index) % 2 > 0),
    );
  }

  private listen(button: HTMLButtonElement, index: number): void {
    button.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      event.preventDefault();
      button.setPointerCapture(event.pointerId);
      this.app.press(`pointer ${event.pointerId}`, ACTIONS[index], event.timeStamp);
    });
    for (const type of ["pointerup", "pointercancel"] as const) {
      button.addEventListener(type, ({ pointerId, timeStamp }) => {
        this.app.release(`pointer ${pointerId}`, timeStamp);
      });
    }
    // From the keyboard or a screen reader, with no pointer behind it.
    button.addEventListener("click", ({ detail }) => detail || this.app.perform(ACTIONS[index]));
  }
}
