import type { App } from "../app.ts";
import type { ControlRow } from "../game/game.ts";
import type { Gamepads } from "../input/gamepad.ts";
import { byId, make, setText } from "./dom.ts";

/** The panel's list of controls, for the view and the screen that the player is on. */
export class ControlsTable {
  private shown = "";

  constructor(
    private readonly app: App,
    private readonly gamepads: Gamepads,
  ) {}

  render(): void {
    if (this.app.isPanelAway || this.app.replay) return;
    const { connected, startHint } = this.gamepads;
    setText(byId("start-hint"), connected ? startHint : "");
    byId("gamepad-hint").hidden = connected;
    const rows = this.app.game.controls.rows();
    const wanted = JSON.stringify([rows, connected]);
    if (wanted !== this.shown) byId("controls").replaceChildren(...rows.map(this.draw, this));
    this.shown = wanted;
  }

  private draw({ label, keys, pad }: ControlRow): HTMLElement {
    return make(
      "tr",
      {},
      make("th", { scope: "row" }, label),
      make("td", {}, ...keys.map((key) => make("kbd", {}, key))),
      ...(this.gamepads.connected ? [make("td", { class: "pad-name" }, pad ?? "")] : []),
    );
  }
}
