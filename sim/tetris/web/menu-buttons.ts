import { byId, make, setText } from "../../web/ui/dom.ts";
import { MENU } from "./actions.ts";
import type { TetrisApp } from "./app.ts";

/** `job` is the button that does the same by default. */
const BUTTONS = [
  { action: MENU.up, label: "Up", sign: "↑", job: 2, repeats: true },
  { action: MENU.down, label: "Down", sign: "↓", job: 3, repeats: true },
  { action: MENU.less, label: "Less", sign: "←", job: 6, repeats: true },
  { action: MENU.more, label: "More", sign: "→", job: 7, repeats: true },
  { action: MENU.choose, label: "Choose", sign: "OK", job: 5, repeats: false },
  { action: MENU.back, label: "Leave this page", sign: "✕", job: 4, repeats: false },
];

/** In the Play view, the buttons that the menu's footer names by number. */
export class MenuButtons {
  private readonly numbers = BUTTONS.map(() => make("small", {}));

  constructor(private readonly app: TetrisApp) {
    const buttons = BUTTONS.map(({ action, label, sign, repeats }, index) => {
      const attributes = { "data-action": action, "aria-label": label };
      const button = make("button", attributes, sign, this.numbers[index]);
      button.toggleAttribute("data-repeats", repeats);
      return button;
    });
    byId("game-parts").prepend(
      make("div", { id: "menu-buttons", role: "group", "aria-label": "Menu" }, ...buttons),
    );
  }

  render(): void {
    const { buttonFor } = this.app.game.live.cart.exports;
    BUTTONS.forEach(({ job }, index) => setText(this.numbers[index], `${buttonFor(job - 1) + 1}`));
  }
}
