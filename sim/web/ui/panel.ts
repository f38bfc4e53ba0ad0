import { State } from "../../../assembly/contract.ts";
import { MODES } from "../../tetris/names.ts";
import type { App, Phase } from "../app.ts";
import { openScript } from "../files.ts";
import { type Action, KEY_ACTIONS, type KeyAction, MODE_ACTIONS } from "../input/actions.ts";
import { type ModeAction, namesOf } from "../input/actions.ts";
import { byId, dropFocus, make, setText } from "./dom.ts";
import { firstKeyName } from "./key-names.ts";
import { describeGame, exactClock, modeOf, points } from "../../tetris/web/words.ts";

const MODE_BLURBS: Record<ModeAction, string> = {
  marathon: "Endless, ever faster",
  sprint: "Race to 40 rows",
  ultra: "Score in two minutes",
  classic: "Plain and steady",
  arcade: "Old rules, faster",
  five: "5 pieces, 3 swaps",
};

const PROCEED_LABELS: Record<Phase, string> = {
  launch: "Start",
  playing: "Pause",
  paused: "Resume",
  menu: "Back",
  over: "Play again",
  replay: "Resume",
};

/** The launch and pause panel. A button's `data-action` says what it does. */
export class Panel {
  private readonly buttons: HTMLButtonElement[];

  constructor(private readonly app: App) {
    byId("modes").append(...namesOf(MODE_ACTIONS).map(modeButton));
    this.buttons = [...document.querySelectorAll<HTMLButtonElement>("button[data-action]")];
    for (const button of this.buttons) {
      button.addEventListener("click", () => app.perform(button.dataset.action as Action));
    }
    // After a click, Enter and Space should reach the game again, not the clicked button.
    addEventListener("click", ({ detail, target }) => {
      if (detail && (target as Element).closest("main button")) dropFocus();
    });

    const picker = byId<HTMLInputElement>("script-file");
    byId("open-script").addEventListener("click", () => picker.click());
    picker.addEventListener("change", () => {
      if (picker.files?.length) void openScript(app, picker.files[0]);
      picker.value = "";
    });
  }

  render(): void {
    const { phase, options, game } = this.app;
    const { dataset } = document.body;
    const entered = dataset.phase !== phase;
    if (entered && ["playing", "menu", "replay"].includes(phase)) {
      dropFocus();
      scrollTo(0, 0);
    }
    if (entered) dataset.phase = phase;
    if (dataset.view !== options.switches.view) dataset.view = options.switches.view;

    const isRestored = phase === "launch" && game.cart.exports.state() === State.Paused;
    setText(byId("proceed-label"), isRestored ? "Continue" : PROCEED_LABELS[phase]);
    if (phase === "playing") return;
    setText(byId("proceed-key"), phase === "menu" ? "Esc" : "Enter");
    if (entered && phase !== "launch") setText(byId("announcer"), describeGame(this.app.cart));
    for (const button of this.buttons) this.renderButton(button, button.dataset.action as Action);
  }

  private renderButton(button: HTMLButtonElement, action: Action): void {
    const { options, game } = this.app;
    if (action in KEY_ACTIONS) {
      setText(button.querySelector("kbd")!, firstKeyName(options.bindings[action as KeyAction]));
    }
    if (action in MODE_ACTIONS) {
      const mode = MODES.get(action)!;
      const best = game.cart.exports.recordOf(mode, 0);
      const record = game.cart.exports.isRace(mode) ? exactClock(best) : points(best);
      setText(button.querySelector(".best")!, best ? `Best ${record}` : "");
      button.ariaCurrent = String(action === modeOf(game.cart));
    }
    if (action === "sound" || action === "music") {
      button.ariaPressed = String(options.switches[action]);
    }
    if (action === "view") button.ariaPressed = String(options.switches.view === "controller");
    if (action === "fullscreen") button.ariaPressed = String(document.fullscreenElement !== null);
    if (action === "download-previous") button.disabled = !game.previous;
  }
}

function modeButton(mode: ModeAction): HTMLButtonElement {
  return make(
    "button",
    { class: "mode", "data-action": mode },
    make("strong", {}, MODE_ACTIONS[mode].label),
    make("small", {}, MODE_BLURBS[mode]),
    make("span", { class: "best" }),
    make("kbd", { "aria-hidden": "true" }),
  );
}
