// The other end of the cart's serial port: a monitor, a line to type in, and a real port.
import { make } from "../ui/dom.ts";
import type { Port } from "./port.ts";
import { PortControl } from "./port-control.ts";
import { textAsBytes, TextOfBytes } from "./text.ts";

const KEPT_CHARACTERS = 4000;
const LONGEST_LINE = 200;
const HOW_TO_CONNECT =
  "What you type here goes to the cart. To reach a robot, plug in a 3.3 V USB serial adapter, or pair an HC-05 with this computer.";

/** One direction of the wire. Each has its own box, or a chatty cart would bury the answers. */
class Monitor {
  readonly element: HTMLElement;
  private readonly text = new Text();
  private readonly decoder = new TextOfBytes();

  constructor(name: string) {
    // The box is scrolled from its end, by its style, and so stays on the newest line.
    const attributes = { role: "log", "aria-label": name, "aria-live": "off", tabindex: "0" };
    const box = make("pre", attributes, make("span", {}, this.text));
    this.element = make("div", { class: "monitor" }, make("small", {}, name), box);
  }

  add(bytes: Uint8Array): void {
    this.text.appendData(this.decoder.add(bytes));
    this.text.deleteData(0, Math.max(0, this.text.length - KEPT_CHARACTERS));
  }
}

export class SerialPane {
  readonly element: HTMLElement;

  private readonly sent = new Monitor("From the cart");
  private readonly received = new Monitor("To the cart");
  private readonly control = new PortControl(HOW_TO_CONNECT, (bytes) => this.receive(bytes));

  /** `onReceive` gets what is typed and what comes from the real port, for the cart. */
  constructor(private readonly onReceive: (bytes: Uint8Array) => void) {
    this.element = make(
      "section",
      { class: "serial", "aria-labelledby": "serial-title" },
      make("h2", { id: "serial-title" }, "Serial port"),
      this.sent.element,
      this.received.element,
      this.lineToSend(),
      this.control.element,
    );
  }

  get port(): Port {
    return this.control.port;
  }

  /** Takes what the cart has transmitted. */
  send(bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    this.sent.add(bytes);
    this.port.send(bytes);
  }

  /** Takes the cart's stop message. */
  sendStop(bytes: Uint8Array): void {
    this.sent.add(bytes);
    this.port.sendWithoutFail(bytes);
  }

  private receive(bytes: Uint8Array): void {
    this.received.add(bytes);
    this.onReceive(bytes);
  }

  private lineToSend(): HTMLElement {
    const line = make("input", {
      "aria-label": "Text to send",
      placeholder: "Text, or \\x41 for a byte",
      maxlength: String(LONGEST_LINE),
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
    });
    const endsLine = make("input", { type: "checkbox", checked: "" });
    const form = make(
      "form",
      {},
      line,
      make("button", {}, "Send"),
      make("label", {}, endsLine, "End with a line feed"),
    );
    form.onsubmit = (event) => {
      event.preventDefault();
      this.receive(
        Uint8Array.from([...textAsBytes(line.value), ...(endsLine.checked ? [10] : [])]),
      );
      line.value = "";
    };
    return form;
  }
}
