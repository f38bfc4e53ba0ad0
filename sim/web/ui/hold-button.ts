import type { App } from "../app.ts";
import type { Action } from "../input/actions.ts";
import { make } from "./dom.ts";

/** A button whose action is down for as long as a pointer, Space or Enter holds it. */
export function holdButton(app: App, action: Action, name: string): HTMLElement {
  const button = make("button", { class: "hold", "data-repeats": "" }, name);
  let isDown = false;
  const set = (down: boolean): void => {
    if (down === isDown) return;
    isDown = down;
    if (down) app.press(`held ${action}`, action, performance.now());
    else app.release(`held ${action}`, performance.now());
  };
  button.onpointerdown = (event) => {
    if (event.button !== 0) return;
    button.setPointerCapture(event.pointerId);
    set(true);
  };
  button.onkeydown = button.onkeyup = ({ key, type }) => {
    if (key === " " || key === "Enter") set(type === "keydown");
  };
  button.onlostpointercapture = button.onblur = () => set(false);
  // A click must not take the focus, nor a long press open a menu.
  button.onmousedown = button.oncontextmenu = (event: Event) => event.preventDefault();
  return button;
}
