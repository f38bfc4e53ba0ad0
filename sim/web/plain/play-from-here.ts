import type { CartHost } from "../../console/host.ts";
import type { App } from "../app.ts";
import { actionButton, byId } from "../ui/dom.ts";
import type { PlainGame } from "./game.ts";

export function addPlayFromHere(app: App<CartHost, PlainGame>): void {
  byId("replay-speed").after(actionButton("play-from-here", "Play from here"));
  app.addCommands({
    "play-from-here"() {
      const replay = app.replay!;
      if (replay.reached === replay.trap?.step) {
        return app.notify("The cart has stopped here. Go back a little first.");
      }
      app.replay = undefined;
      app.game.playOnFrom(replay);
    },
  });
}
