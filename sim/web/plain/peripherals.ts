import type { App } from "../app.ts";
import { SerialPane } from "../serial/pane.ts";
import { Sticks } from "../sticks/sticks.ts";
import { byId, openDialog } from "../ui/dom.ts";

/** The rest of the controller: sticks, limit switches and, if the cart uses it, the serial port. */
export class Peripherals {
  private readonly sticks: Sticks;

  constructor(private readonly app: App) {
    const { live } = app.game;
    this.sticks = new Sticks(app, (axes) => {
      if (!app.replay) live.advanceTo(performance.now());
      live.inbox.moveSticks(axes);
    });
    this.sticks.element.toggleAttribute("data-repeats", true);
    byId("game-parts").append(this.sticks.element);
    document.body.classList.toggle("has-sticks", Boolean(live.cart.exports.sticks));

    if (!live.cart.exports.receive && !live.cart.exports.transmit) return;
    const pane = new SerialPane((bytes) => live.inbox.receive(bytes));
    live.onTransmit = (bytes) => pane.send(bytes);
    byId("game-parts").append(pane.element);
  }

  frame(): void {
    const { live } = this.app.game;
    const isOurs = document.hasFocus() && !openDialog();
    const pad = navigator.getGamepads?.().find((pad) => pad?.mapping === "standard");
    this.sticks.followPad(pad && isOurs ? pad.axes : []);
    // A pause has told the cart that they were let go, though they may still be held.
    live.inbox.moveSticks(this.sticks.axes);
    this.sticks.showInputs(live.countedInputs());
  }
}
