import type { App } from "../app.ts";
import { namesOf, PLAY_ACTIONS } from "../input/actions.ts";
import { type Gamepads, padNameOf } from "../input/gamepad.ts";
import { byId, make } from "./dom.ts";
import { keyName } from "./key-names.ts";

interface Row {
  label: string;
  keys: string[];
  pad?: string;
}

const MENU_ROWS: Row[] = [
  { label: "Move", keys: ["↑", "↓"], pad: "D-pad ↕" },
  { label: "Change", keys: ["←", "→"], pad: "D-pad ↔" },
  { label: "Choose", keys: ["Enter"], pad: "South" },
  { label: "Back", keys: ["Esc"], pad: "East" },
];

/** The panel's list of controls, for the view and the screen that the player is on. */
export class ControlsTable {
  constructor(
    private readonly app: App,
    private readonly gamepads: Gamepads,
  ) {}

  render(): void {
    const { phase } = this.app;
    if (phase === "playing" || phase === "replay") return;
    byId("controls").replaceChildren(...this.rows().map((row) => this.draw(row)));
  }

  private rows(): Row[] {
    const { phase, options } = this.app;
    if (options.switches.view === "controller") return this.boardRows();
    if (phase === "menu") return MENU_ROWS;
    return namesOf(PLAY_ACTIONS)
      .filter((action) => action !== "menu" || this.gamepads.connected)
      .map((action) => {
        const codes = options.bindings[action];
        const shown = codes.filter((code) => code !== "ShiftRight" || !codes.includes("ShiftLeft"));
        return {
          label: PLAY_ACTIONS[action].label,
          keys: shown.map(keyName),
          pad: padNameOf(action),
        };
      });
  }

  private boardRows(): Row[] {
    // A job goes by the button that has it until the player remaps them.
    const row = (label: string, jobs: number[], how = ""): Row => ({
      label,
      keys: jobs.map((job) => `${how}${this.app.cart.exports.buttonFor(job - 1) + 1}`),
    });
    if (this.app.phase === "menu") {
      return [row("Move", [2, 3]), row("Change", [6, 7]), row("Choose", [5]), row("Back", [4])];
    }
    return [
      row("Move", [6, 7]),
      row("Turn", [2, 3]),
      row("Down a row", [5], "tap "),
      row("Hard drop", [5], "hold "),
      row("Pause", [4], "tap "),
      row("Hold or replace", [4], "hold "),
      row("Restart, when over", [4], "hold "),
      row("Menu, when paused", [3], "hold "),
    ];
  }

  private draw({ label, keys, pad }: Row): HTMLElement {
    return make(
      "tr",
      {},
      make("th", { scope: "row" }, label),
      make("td", {}, ...keys.map((key) => make("kbd", {}, key))),
      ...(pad && this.gamepads.connected ? [make("td", { class: "pad-name" }, pad)] : []),
    );
  }
}
