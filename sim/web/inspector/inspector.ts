// A look inside the cart, for those who change it: its variables, its log, and single steps.
import type { App } from "../app.ts";
import type { CartLog } from "../game/cart-log.ts";
import { actionButton, byId, dropFocus, make, setText } from "../ui/dom.ts";
import { VariableList } from "./variable-list.ts";

/** A cart that draws only after a press would never end its frame. */
const LONGEST_FRAME_MS = 1000;

export class Inspector {
  private readonly time = make("small", { id: "cart-time" });
  private readonly buttons = [
    actionButton("step-ms", "Step 1 ms", { title: "Pause, and run one step" }),
    actionButton("step-frame", "Step a frame", {
      title: "Pause, and run until the cart asks for a new picture, or for a second at most",
    }),
  ];
  private readonly log = make("span", {});
  private readonly element: HTMLDetailsElement;
  private variables: VariableList;
  private logged?: { log: CartLog; count: number };

  constructor(
    private readonly app: App,
    private readonly startsOpen: boolean,
  ) {
    app.addCommands({
      "step-ms": () => this.step(1),
      "step-frame": () => this.step(LONGEST_FRAME_MS),
    });
    this.variables = new VariableList(app.cart.info);
    const logBox = { id: "cart-log", role: "log", "aria-label": "console.log", "aria-live": "off" };
    this.element = make(
      "details",
      { id: "inspector" },
      make("summary", {}, make("h2", {}, "Inside the cart"), this.time),
      make("div", { class: "tools", "data-repeats": "" }, ...this.buttons),
      this.variables.element,
      make("small", {}, "console.log"),
      make("pre", { ...logBox, tabindex: "0" }, this.log),
    );
    // Enter and Space should go on reaching the game.
    this.element.onclick = ({ detail, target }) =>
      void (detail && (target as Element).closest("summary") && dropFocus());
    // Each save reloads the page, which should leave the box as it was.
    this.element.ontoggle = () => {
      if (app.replay) return;
      history.replaceState({ ...history.state, isInspectorOpen: this.element.open }, "");
    };
  }

  /** In every frame, since a variable may change with no new picture. */
  frame(): void {
    const { replay, game, cart, phase, isPanelAway } = this.app;
    this.moveTo(replay ? "replay-bar" : "help-card");
    if (isPanelAway) return;
    setText(this.time, `${replay?.reached ?? game.live.recording.end} ms`);
    if (!this.element.open) return;

    for (const button of this.buttons) button.disabled = phase === "menu" || phase === "over";
    // An old replay is played by the release that recorded it.
    if (cart.info !== this.variables.info) {
      const { element } = this.variables;
      element.replaceWith((this.variables = new VariableList(cart.info)).element);
    }
    this.variables.show(cart.snapshot());
    this.showLog((replay ?? game.live).log);
  }

  private step(mostSteps: number): void {
    (this.app.replay ?? this.app.game.live).stepToRedraw(mostSteps);
  }

  /** A replay hides the cards, and has no room to spare. */
  private moveTo(id: string): void {
    if (this.element.parentElement?.id === id) return;
    byId(id).prepend(this.element);
    this.element.open = !this.app.replay && (history.state?.isInspectorOpen ?? this.startsOpen);
  }

  private showLog(log: CartLog): void {
    if (this.logged?.log === log && this.logged.count === log.count) return;
    this.logged = { log, count: log.count };
    setText(this.log, log.lines.map(({ step, text }) => `${step} ms  ${text}`).join("\n"));
  }
}
