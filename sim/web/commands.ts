// The actions that are the page's own business, whatever the cart.
import type { App } from "./app.ts";
import { toggleFullScreen } from "./ui/window.ts";

export function addPageCommands(app: App): void {
  const { game, options } = app;
  app.addCommands({
    proceed: () => game.proceed(),
    "close-replay": () => (app.replay = undefined),
    view() {
      app.releaseAll(performance.now());
      options.setSwitches({ view: options.switches.view === "play" ? "controller" : "play" });
    },
    fullscreen: () => toggleFullScreen(app),
  });
}
