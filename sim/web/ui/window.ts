// Focus, visibility, other tabs and full screen.
import type { App } from "../app.ts";
import { onDialogChange, openDialog } from "./dom.ts";

let leavingByChoice = false;

export function watchWindow(app: App): void {
  addEventListener("blur", () => app.suspend());
  onDialogChange(() => openDialog() && app.suspend());
  // The browser's menu takes the keys, and their releases, with no loss of focus.
  addEventListener("contextmenu", (event) => event.defaultPrevented || app.suspend());
  addEventListener("pagehide", () => {
    app.suspend();
    app.game.keep();
  });
  document.addEventListener("visibilitychange", () => document.hidden && app.suspend());
  addEventListener("storage", ({ key }) => {
    app.cartStorage.followChangeOf(key);
    app.changed();
  });

  document.addEventListener("fullscreenchange", () => {
    // The browser keeps the Esc that ends full screen to itself, and Esc means pause.
    if (!document.fullscreenElement && !leavingByChoice) app.suspend();
    leavingByChoice = false;
    app.changed();
  });
}

/** An iPhone has none of the Fullscreen API. */
export function toggleFullScreen({ notify }: App): void {
  const refused = (): void => notify("This browser does not allow full screen here.");
  const page = document.documentElement;
  leavingByChoice = Boolean(document.fullscreenElement);
  if (leavingByChoice) void document.exitFullscreen();
  else if (document.fullscreenEnabled && page.requestFullscreen) {
    page.requestFullscreen().catch(refused);
  } else refused();
}
