import { byId, make } from "../../web/ui/dom.ts";
import type { TetrisApp } from "./app.ts";

const HINT = "To see the score while you play, turn on Stats. It is in the menu, under Settings.";

/** Says in the page what the pause panel on the screen says in fewer words. */
export class StatsHint {
  private readonly element = make("p", { id: "stats-hint", class: "hint" }, HINT);

  constructor(private readonly app: TetrisApp) {
    byId("game-parts").prepend(this.element);
  }

  render(): void {
    const { phase, game } = this.app;
    this.element.hidden = phase !== "paused" || !game.live.cart.exports.pointsToStats();
  }
}
