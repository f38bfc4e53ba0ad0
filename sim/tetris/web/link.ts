import { Rule } from "../contract.ts";
import { PortControl } from "../../web/serial/port-control.ts";
import { byId, make } from "../../web/ui/dom.ts";
import type { TetrisApp } from "./app.ts";
import { hasRule } from "./modes.ts";

const HOW_TO_CONNECT =
  "Wire a 3.3 V USB serial adapter to a controller: TX to PB7, RX to PB6 and GND to GND. " +
  "Or pair its HC-05 with this computer. Then connect, and choose Link on the controller too.";

/** Joins the cart's serial port to a real one, with a controller at the other end. */
export class Link {
  private readonly control: PortControl;
  private readonly section: HTMLElement;

  constructor(private readonly app: TetrisApp) {
    this.control = new PortControl(
      HOW_TO_CONNECT,
      (bytes) => this.receive(bytes),
      () => app.changed(),
    );
    this.section = make(
      "section",
      { id: "link", "aria-labelledby": "link-title" },
      make("h2", { id: "link-title" }, "Link to a controller"),
      this.control.element,
    );
    byId("game-parts").prepend(this.section);
    app.game.live.onTransmit = (bytes) => this.control.port.send(bytes);
  }

  render(): void {
    const { live } = this.app.game;
    const isLinkMode = hasRule(live.cart, Rule.Linked);
    live.isLinked = isLinkMode && this.control.isOpen;
    // An open port stays in sight in any mode, since no other program can have it meanwhile.
    this.section.hidden = !isLinkMode && !this.control.isOpen;
  }

  private receive(bytes: Uint8Array): void {
    const { app } = this;
    const { live } = app.game;
    // Behind a replay the game stands still, and would hear all this late.
    if (!live.isLinked || app.replay) return;
    // A hidden tab has no frames, so the other side's messages are what keeps it answering.
    app.attempt(() => live.advanceTo(performance.now()));
    live.inbox.receive(bytes);
  }
}
