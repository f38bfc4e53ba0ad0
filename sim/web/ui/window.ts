// Focus, visibility, other tabs and full screen.
import type { App } from "../app.ts";

let leavingByChoice = false;

export function watchWindow(app: App): void {
  addEventListener("blur", () => app.suspend());
  addEventListener("pagehide", () => {
    app.suspend();
    // Another tab may have stored its game since this one was paused.
    if (app.game.launched) app.progress.keep();
  });
  document.addEventListener("visibilitychange", () => document.hidden && app.suspend());
  addEventListener("storage", ({ key }) => app.progress.followChangeOf(key));

  document.addEventListener("fullscreenchange", () => {
    // The browser keeps the Esc that ends full screen to itself, and Esc means pause.
    if (!document.fullscreenElement && !leavingByChoice) app.suspend();
    leavingByChoice = false;
    app.changed();
  });
}

export function toggleFullScreen({ notify }: App): void {
  const refused = (): void => notify("This browser does not allow full screen here.");
  leavingByChoice = document.fullscreenElement !== null;
  if (leavingByChoice) void document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(refused);
  else refused();
}
