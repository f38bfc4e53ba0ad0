import type { App } from "../app.ts";
import { byId, dropFocus, setText } from "./dom.ts";
import { firstKeyName } from "./key-names.ts";

/** The cards beside the screen. A button's `data-action` says what it does. */
export class Panel {
  constructor(private readonly app: App) {
    document.querySelector("main")!.addEventListener("click", ({ target }) => {
      const action = (target as Element).closest("button")?.dataset.action;
      if (action) app.perform(action);
    });
  }

  render(): void {
    const { phase, options, game, isPanelAway, cart } = this.app;
    const entered = setState("phase", phase);
    setState("panel", phase === "replay" ? "none" : isPanelAway ? "away" : "shown");
    setState("view", options.switches.view);
    if (entered && (isPanelAway || phase === "menu" || phase === "replay")) {
      dropFocus();
      scrollTo(0, 0);
    }

    setText(byId("proceed-label"), game.live.trap ? "Start again" : game.proceedLabel);
    if (isPanelAway && !entered) return;
    setText(byId("proceed-key"), phase === "menu" ? "Esc" : "Enter");
    if (entered && !isPanelAway && phase !== "launch") {
      setText(byId("announcer"), game.describe(cart));
    }
    for (const button of document.querySelectorAll<HTMLButtonElement>("[data-action]")) {
      this.renderButton(button, button.dataset.action!);
    }
  }

  private renderButton(button: HTMLButtonElement, action: string): void {
    const { options, game } = this.app;
    const light = (on: boolean): void => button.setAttribute("aria-pressed", String(on));
    const key = button.querySelector("kbd");
    if (key && action in options.bindings.keys) {
      // A key is named only where it does what the button does.
      const works = (code: string): boolean => game.controls.actionOfKey(code) === action;
      setText(key, firstKeyName(options.bindings.keys[action].filter(works)));
    }
    if (action === "sound" || action === "music") light(options.switches[action]);
    if (action === "view") light(options.switches.view === "controller");
    if (action === "fullscreen") light(Boolean(document.fullscreenElement));
    if (action === "download-previous") button.disabled = !game.live.previous;
  }
}

/** Tells the style sheets of a state. True if it is new. */
function setState(name: string, value: string): boolean {
  const { dataset } = document.body;
  if (dataset[name] === value) return false;
  dataset[name] = value;
  return true;
}
