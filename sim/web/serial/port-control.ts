import { make, setText } from "../ui/dom.ts";
import { Port, type PortState } from "./port.ts";

const STATES: Readonly<Record<PortState, string>> = {
  unsupported:
    "This browser has no Web Serial, so it cannot open a real port. Chrome, Edge and Opera on a computer have it.",
  closed: "No port is connected.",
  opening: "Choose the port in the browser's list.",
  open: "Connected, at 115200 8N1.",
  refused:
    "The port could not be opened. Close any program that is using it; on Linux, join the group dialout.",
  lost: "The port was unplugged. Plug it in, and connect again.",
};

/** A button that connects a real port, the port's state, and what to do while there is none. */
export class PortControl {
  readonly element: HTMLElement;
  readonly port: Port;

  private readonly button = make("button", {});
  private readonly status = make("p", { role: "status" });
  private readonly help: HTMLElement;

  constructor(howToConnect: string, onReceive: (bytes: Uint8Array) => void, onChange?: () => void) {
    this.port = new Port(onReceive, () => {
      this.render();
      onChange?.();
    });
    this.help = make("small", {}, howToConnect);
    this.element = make("div", { class: "port" }, this.status, this.help, this.button);
    this.button.onclick = () => (this.isOpen ? this.port.disconnect() : void this.port.connect());
    this.render();
  }

  get isOpen(): boolean {
    return this.port.state === "open";
  }

  private render(): void {
    const { state, detail } = this.port;
    this.element.dataset.state = state;
    setText(this.status, state === "refused" ? `${STATES[state]} (${detail})` : STATES[state]);
    setText(this.button, this.isOpen ? "Disconnect" : "Connect a serial port");
    this.button.disabled = state === "opening" || state === "unsupported";
    this.help.hidden = this.isOpen;
  }
}
