// Puts the page together and runs its frames.
import { Report } from "../../assembly/contract.ts";
import { App } from "./app.ts";
import { Jukebox } from "../tetris/web/audio/jukebox.ts";
import { fromBase64 } from "./base64.ts";
import { acceptDroppedScripts } from "./files.ts";
import { Gamepads } from "./input/gamepad.ts";
import { listenToKeyboard } from "./input/keyboard.ts";
import { applyBranding } from "../tetris/web/branding.ts";
import { ControlsTable } from "./ui/controls-table.ts";
import { Display } from "./ui/display.ts";
import { Handheld } from "./ui/handheld.ts";
import { KeyEditor } from "./ui/key-editor.ts";
import { learnKeyboardLayout } from "./ui/key-names.ts";
import { notify } from "./ui/notices.ts";
import { Panel } from "./ui/panel.ts";
import { ReplayBar } from "./ui/replay-bar.ts";
import { watchWindow } from "./ui/window.ts";

/** tetris.wasm, put here by the build. */
declare const CART_BASE64: string;

addEventListener("error", ({ message }) => notify(`Something went wrong. ${message}`));
applyBranding();

const app = new App(
  new WebAssembly.Module(fromBase64(CART_BASE64)),
  matchMedia("(pointer: coarse)").matches ? "controller" : "play",
  notify,
);
const jukebox = new Jukebox(app);
const replayBar = new ReplayBar(app);
const handheld = new Handheld(app);
const views = [
  new Panel(app),
  new ControlsTable(app, new Gamepads(app)),
  handheld,
  new Display(app),
];
listenToKeyboard(app);
new KeyEditor(app);
acceptDroppedScripts(app);
watchWindow(app);
void learnKeyboardLayout().then(() => app.changed());

function frame(): void {
  const reports = app.advanceTo(performance.now());
  if (reports & Report.Redraw) for (const view of views) view.render();
  handheld.showPresses();
  replayBar.render();
  jukebox.play(reports);
  requestAnimationFrame(frame);
}
frame();
