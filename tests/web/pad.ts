/** Runs in the page. A gamepad that `plugIn` connects, and that is worked through `window.pad`. */
export function installPad() {
  const announce = (type, gamepad) => dispatchEvent(Object.assign(new Event(type), { gamepad }));
  navigator.getGamepads = () => [null, window.pad ?? null];
  window.plugIn = (mapping) => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
    window.pad = { id: "<b>Pad</b>", index: 1, mapping, buttons, axes: [0, 0, 0, 0] };
    announce("gamepadconnected", window.pad);
  };
  window.unplug = () => {
    announce("gamepaddisconnected", window.pad);
    window.pad = null;
  };
}
