import { Page } from "../contract.ts";
import { BOARD_ACTIONS } from "../../web/input/actions.ts";
import { byId, make, setText } from "../../web/ui/dom.ts";
import { holdButton } from "../../web/ui/hold-button.ts";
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

/** In the Play view, the buttons that the menu names by number. */
export class MenuButtons {
  private readonly numbers = BUTTONS.map(() => make("small", {}));
  private readonly jobs = BUTTONS.map(({ action, label, sign, repeats }, index) => {
    const attributes = { "data-action": action, "aria-label": label };
    const button = make("button", attributes, sign, this.numbers[index]);
    button.toggleAttribute("data-repeats", repeats);
    return button;
  });
  /** Remap and Self-test ask for the board's own eight. */
  private readonly pins: HTMLElement[];

  constructor(private readonly app: TetrisApp) {
    this.pins = Object.entries(BOARD_ACTIONS).map(([action, { label }], index) =>
      Object.assign(holdButton(app, action, `${index + 1}`), { ariaLabel: label }),
    );
    const attributes = { id: "menu-buttons", role: "group", "aria-label": "Menu" };
    byId("game-parts").prepend(make("div", attributes, ...this.jobs, ...this.pins));
  }

  render(): void {
    const { buttonFor, menuPage } = this.app.game.live.cart.exports;
    const wantsPins = [Page.Remap, Page.SelfTest].includes(menuPage());
    for (const button of this.jobs) button.hidden = wantsPins;
    for (const button of this.pins) button.hidden = !wantsPins;
    BUTTONS.forEach(({ job }, index) => setText(this.numbers[index], `${buttonFor(job - 1) + 1}`));
  }
}
