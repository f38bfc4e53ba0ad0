import type { StopMessage } from "../../../compiler/cart-info.ts";
import type { CartHost } from "../../console/host.ts";
import type { App } from "../app.ts";
import { SerialPane } from "../serial/pane.ts";
import { StopSender } from "../serial/stop-sender.ts";
import { Sticks } from "../sticks/sticks.ts";
import { byId, openDialog } from "../ui/dom.ts";
import type { PlainGame } from "./game.ts";

/** The rest of the controller: sticks, limit switches and, if the cart uses it, the serial port. */
export class Peripherals {
  private readonly sticks: Sticks;
  private stopSender?: StopSender;

  constructor(private readonly app: App<CartHost, PlainGame>) {
    const { live } = app.game;
    this.sticks = new Sticks(app, (axes) => {
      if (!app.replay) live.advanceTo(performance.now());
      live.inbox.moveSticks(axes);
    });
    this.sticks.element.toggleAttribute("data-repeats", true);
    byId("game-parts").append(this.sticks.element);
    document.body.classList.toggle("has-sticks", Boolean(live.cart.exports.sticks));

    const { stopMessage } = live.cart.info;
    if (!live.cart.exports.receive && !live.cart.exports.transmit && !stopMessage) return;
    const pane = new SerialPane((bytes) => live.inbox.receive(bytes));
    if (stopMessage) this.stopSender = this.watchForStops(stopMessage, pane);
    live.onTransmit = (bytes) => {
      pane.send(bytes);
      this.stopSender?.follow(bytes);
    };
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
    this.stopSender?.check();
  }

  private watchForStops(message: StopMessage, pane: SerialPane): StopSender {
    const { app } = this;
    const { live } = app.game;
    // A hidden page has no frames, and so no steps.
    const isHalted = (): boolean => app.phase !== "playing" || document.hidden;
    const sender = new StopSender(message, isHalted, (bytes) => pane.sendStop(bytes));
    // Frames go on until the next page has loaded, so the cart is paused, or it would drive again.
    const leave = (): void => {
      if (pane.port.state !== "open") return;
      live.isFrozen = true;
      app.changed();
      sender.check();
    };
    addEventListener("beforeunload", leave);
    addEventListener("pagehide", leave);
    document.addEventListener("visibilitychange", () => sender.check());
    pane.port.beforeDisconnect = () => sender.send();
    return sender;
  }
}
