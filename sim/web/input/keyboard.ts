import { Mode, State } from "../../../assembly/contract.ts";
import type { App } from "../app.ts";
import { type Action, BOARD_ACTIONS, MENU, namesOf } from "./actions.ts";
import { actionOf } from "./bindings.ts";

/** The drawing and the cart's hints name the board's buttons by number. */
const NUMBERED_BUTTONS: Partial<Record<string, Action>> = Object.fromEntries(
  namesOf(BOARD_ACTIONS).map((button, at) => [`Digit${at + 1}`, button]),
);

const MENU_KEYS: Partial<Record<string, Action>> = {
  ArrowUp: MENU.up,
  KeyW: MENU.up,
  ArrowDown: MENU.down,
  KeyS: MENU.down,
  ArrowLeft: MENU.less,
  ArrowRight: MENU.more,
  Enter: MENU.choose,
  NumpadEnter: MENU.choose,
  Escape: MENU.back,
  ...NUMBERED_BUTTONS,
};

export function listenToKeyboard(app: App): void {
  addEventListener("keydown", (event) => {
    // macOS reports no release of other keys while Command is down.
    if (event.key === "Meta") app.releaseAll(event.timeStamp);
    if (event.ctrlKey || event.altKey || event.metaKey || belongsToControl(app, event)) return;
    const action = actionFor(app, event.code);
    if (action || isSpaceInPlay(app, event)) event.preventDefault();
    if (action && !event.repeat) app.press(event.code, action, event.timeStamp);
  });
  addEventListener("keyup", (event) => {
    // Firefox clicks a focused button when Space comes up.
    if (isSpaceInPlay(app, event)) event.preventDefault();
    app.release(event.code, event.timeStamp);
  });
}

function isSpaceInPlay(app: App, { code }: KeyboardEvent): boolean {
  return code === "Space" && app.phase === "playing";
}

/** Whoever has tabbed to a control can work it in the usual way. */
function belongsToControl(app: App, event: KeyboardEvent): boolean {
  const { target, code } = event;
  if (document.querySelector("dialog[open]")) return true;
  if (isSpaceInPlay(app, event)) return false;
  if (target instanceof HTMLButtonElement) return /^(Space|(Numpad)?Enter)$/.test(code);
  if (target instanceof HTMLSelectElement) return /^(Space|Arrow)/.test(code);
  return false;
}

function actionFor(app: App, code: string): Action | undefined {
  const { phase, options, game } = app;
  if (phase === "replay" && code === "Escape") return "close-replay";
  if (phase !== "replay" && options.switches.view === "controller") {
    const button = actionOf(options.bindings, code, true) ?? NUMBERED_BUTTONS[code];
    if (button) return button;
  }
  if (phase === "menu" && MENU_KEYS[code]) return MENU_KEYS[code];
  if (code.endsWith("Enter")) return phase === "playing" ? undefined : "proceed";

  const action = actionOf(options.bindings, code, false);
  const { mode, state } = game.cart.exports;
  const fallsInFive = phase === "playing" && mode() === Mode.Five && state() === State.Falling;
  return action === "retry" && fallsInFive ? "hold" : action;
}
