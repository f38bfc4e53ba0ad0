import type { App } from "../app.ts";
import { openDialog } from "../ui/dom.ts";
import type { Action } from "./actions.ts";

/** These work a replay however the game's keys are bound. */
const REPLAY_KEYS: Partial<Record<string, Action>> = {
  Escape: "close-replay",
  Enter: "proceed",
  NumpadEnter: "proceed",
  Space: "proceed",
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "cw",
  ArrowDown: "soft",
};

export function listenToKeyboard(app: App): void {
  addEventListener("keydown", (event) => {
    // macOS reports no release of other keys while Command is down.
    if (event.key === "Meta") app.releaseAll(event.timeStamp);
    if (event.altKey || belongsToControl(app, event)) return;
    if (event.ctrlKey || event.metaKey) return takeShortcut(app, event);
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

function takeShortcut(app: App, event: KeyboardEvent): void {
  const letter = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
  const action = app.game.controls.actionOfShortcut?.(letter);
  if (!action) return;
  event.preventDefault();
  app.perform(action);
}

function isSpaceInPlay(app: App, { code }: KeyboardEvent): boolean {
  return code === "Space" && app.isPanelAway;
}

/** Whoever has tabbed to a button can press it in the usual way, and text can be typed. */
function belongsToControl(app: App, event: KeyboardEvent): boolean {
  const target = event.target as Element;
  if (openDialog() || isTextField(target)) return true;
  if (isSpaceInPlay(app, event)) return false;
  return (
    target.matches?.("button, summary, [type=checkbox]") &&
    /^(Space|(Numpad)?Enter)$/.test(event.code)
  );
}

export function isTextField(target: EventTarget | null): boolean {
  const fields = "textarea, input:not([type=range], [type=checkbox], [type=file])";
  return target instanceof Element && target.matches(fields);
}

function actionFor({ replay, options, game }: App, code: string): Action | undefined {
  if (replay) return REPLAY_KEYS[code] ?? options.bindings.actionOf(code);
  return game.controls.actionOfKey(code);
}
