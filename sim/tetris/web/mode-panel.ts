import { byId, make, setText } from "../../web/ui/dom.ts";
import type { TetrisApp } from "./app.ts";
import { bestOf, type ListedMode, listedModes } from "./modes.ts";

const ACCENTS = ["red", "orange", "yellow", "green", "cyan", "purple"];

/** A button for each mode, with its record. */
export class ModePanel {
  private readonly modes: ListedMode[];
  private readonly buttons: HTMLButtonElement[];

  constructor(private readonly app: TetrisApp) {
    this.modes = listedModes(app.game.live.cart);
    this.buttons = this.modes.map(modeButton);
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
    this.modes.forEach(({ mode }, index) => {
      const button = this.buttons[index];
      const isPresent = mode === cart.exports.mode();
      // Only the present mode keeps its starting level.
      const level = isPresent ? cart.exports.startingLevel() : 1;
      const facts = [bestOf(cart, mode), level > 1 ? `Starts at level ${level}` : ""];
      setText(button.querySelector(".best")!, facts.join("\n").trim());
      button.setAttribute("aria-current", String(isPresent));
    });
  }
}

function modeButton({ action, title, help }: ListedMode, index: number): HTMLButtonElement {
  const style = `--accent: var(--${ACCENTS[index % ACCENTS.length]})`;
  return make(
    "button",
    { class: "mode", "data-action": action, style, title: help },
    make("strong", {}, title),
    make("span", { class: "best" }),
    make("small", {}, help),
    make("kbd", { "aria-hidden": "true" }),
  );
}
