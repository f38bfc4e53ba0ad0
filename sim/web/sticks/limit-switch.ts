import { make } from "../ui/dom.ts";

/** A button that is down for as long as a pointer, Space or Enter holds it. */
export function limitSwitch(name: string, onChange: (isDown: boolean) => void): HTMLElement {
  const button = make("button", { class: "limit" }, name);
  let isDown = false;
  const set = (down: boolean): void => {
    if (down !== isDown) onChange((isDown = down));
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
