import type { App } from "../app.ts";
import { byId, setText } from "./dom.ts";

/** Says why and where the cart has stopped. */
export class TrapReport {
  constructor(private readonly app: App) {}

  render(): void {
    const { trap } = this.app.game.live;
    byId("trap").hidden = !trap;
    setText(byId("trap-message"), trap?.message ?? "");
  }
}
