import { byId, make, setText } from "../../web/ui/dom.ts";
import { exactClock, points } from "../../web/ui/figures.ts";
import { MODES } from "../names.ts";
import { MODE_ACTIONS } from "./actions.ts";
import type { TetrisApp } from "./app.ts";
import { modeOf } from "./words.ts";

const MODE_BLURBS: Record<string, string> = {
  marathon: "Endless, ever faster",
  sprint: "Race to 40 rows",
  ultra: "Score in two minutes",
  classic: "Plain and steady",
  arcade: "Old rules, faster",
  five: "5 pieces, 3 swaps",
};

const ACCENTS = ["red", "orange", "yellow", "green", "cyan", "purple"];

/** A button for each mode, with its record. */
export class ModePanel {
  private readonly buttons = Object.keys(MODE_ACTIONS).map(modeButton);

  constructor(private readonly app: TetrisApp) {
    byId("game-parts").append(
      make("h2", { id: "modes-title" }, "New game"),
      make(
        "div",
        { id: "modes", role: "group", "aria-labelledby": "modes-title" },
        ...this.buttons,
      ),
    );
  }

  render(): void {
    if (this.app.isPanelAway) return;
    const { cart } = this.app.game.live;
    for (const button of this.buttons) {
      const name = button.dataset.action!;
      const mode = MODES.get(name)!;
      const best = cart.exports.recordOf(mode, 0);
      const record = cart.exports.isRace(mode) ? exactClock(best) : points(best);
      setText(button.querySelector(".best")!, best ? `Best ${record}` : "");
      button.setAttribute("aria-current", String(name === modeOf(cart)));
    }
  }
}

function modeButton(mode: string, index: number): HTMLButtonElement {
  const style = `--accent: var(--${ACCENTS[index % ACCENTS.length]})`;
  return make(
    "button",
    { class: "mode", "data-action": mode, style, title: MODE_BLURBS[mode] },
    make("strong", {}, MODE_ACTIONS[mode].label),
    make("span", { class: "best" }),
    make("small", {}, MODE_BLURBS[mode]),
    make("kbd", { "aria-hidden": "true" }),
  );
}
