// Puts the page together around a game, and runs its frames.
import { Report } from "../../assembly/console/contract.ts";
import type { App } from "./app.ts";
import { addPageCommands } from "./commands.ts";
import { CARTS, IMAGES } from "./embedded.ts";
import { addFileCommands } from "./files/commands.ts";
import type { LoadDialect } from "./files/replays.ts";
import { FlashDialog } from "./flash/dialog.ts";
import { recall } from "./flash/tab-memory.ts";
import { Gamepads } from "./input/gamepad.ts";
import { listenToKeyboard } from "./input/keyboard.ts";
import { Inspector } from "./inspector/inspector.ts";
import { fromServer } from "./live/protocol.ts";
import { dropSecondClicks, returnFocusToGame } from "./ui/clicks.ts";
import { shareColours } from "./ui/colours.ts";
import { ControlsTable } from "./ui/controls-table.ts";
import { Display } from "./ui/display.ts";
import { make } from "./ui/dom.ts";
import { Handheld } from "./ui/handheld.ts";
import { KeyEditor } from "./ui/key-editor.ts";
import { learnKeyboardLayout } from "./ui/key-names.ts";
import { keepNoticesOnTop, notify } from "./ui/notices.ts";
import { Panel } from "./ui/panel.ts";
import { ReplayBar } from "./ui/replay-bar.ts";
import { TrapReport } from "./ui/trap-report.ts";
import { watchWindow } from "./ui/window.ts";
import { WatchButton } from "./watch/watch-button.ts";

/** Something that a game adds to the page. */
export interface Part {
  /** Called in a frame in which anything has changed. */
  render?(): void;
  /** Called in every frame, with the Report bits since the last. */
  frame?(reports: number): void;
}

/** Chrome before 114 compiles nothing over 4 KB on the page's own thread. */
export function startWithCarts(start: (modules: WebAssembly.Module[]) => Promise<void>): void {
  shareColours();
  addEventListener("error", ({ message }) => notify(`Something went wrong. ${message}`));
  addEventListener("unhandledrejection", ({ reason }) => notify(`Something went wrong. ${reason}`));
  // An unfinished frame holds back the load event, so that a page which has loaded takes keys.
  const loading = document.body.appendChild(make("iframe", { hidden: "" }));
  loading.contentDocument!.open();
  void Promise.all(CARTS.map((wasm) => WebAssembly.compile(wasm)))
    .then(start)
    .catch((error) => {
      document.body.append(make("pre", { id: "failure", role: "alert" }, error.message));
      throw error;
    })
    .finally(() => loading.remove());
}

function addFlashCommand(app: App): void {
  let dialog: FlashDialog | undefined;
  const theDialog = (): FlashDialog =>
    (dialog ??= new FlashDialog(IMAGES, app.cart.info.name, app.cartStorage.store));
  app.addCommands({ flash: () => theDialog().open() });
  const { result } = recall();
  if (result) theDialog().reopen(result);
}

export function runPage(
  app: App,
  loadDialect: LoadDialect,
  additions: Part[],
  { opensInspector = false } = {},
): void {
  const replayBar = new ReplayBar(app);
  const handheld = new Handheld(app);
  const parts: Part[] = [
    ...additions,
    new WatchButton(app, loadDialect),
    new Panel(app),
    new ControlsTable(app, new Gamepads(app)),
    new KeyEditor(app),
    handheld,
    new Display(app),
    new TrapReport(app),
    // Only a server that watches the source gives a build.
    ...(fromServer("build") ? [new Inspector(app, opensInspector)] : []),
  ];
  addPageCommands(app);
  addFileCommands(app, loadDialect);
  listenToKeyboard(app);
  dropSecondClicks();
  returnFocusToGame();
  keepNoticesOnTop();
  watchWindow(app);
  addFlashCommand(app);
  void learnKeyboardLayout().then(() => app.changed());

  function frame(): void {
    requestAnimationFrame(frame);
    const reports = app.advanceTo(performance.now());
    if (reports & Report.Redraw) for (const part of parts) part.render?.();
    for (const part of parts) part.frame?.(reports);
    handheld.showPresses();
    replayBar.render();
  }
  frame();
}
