// The dialog that flashes the controller through WebUSB.
import type { Board } from "../../../boards/board.ts";
import { withCures } from "../../../boards/picture-flags.ts";
import { BOARDS } from "../../../boards/index.ts";
import { intelHex } from "../../../compiler/link/intel-hex.ts";
import { describeWritten, writeImage } from "../../../probe/driver.ts";
import { FlashFailure } from "../../../probe/failure.ts";
import { CURE_NAMES, SYMPTOMS } from "../../../probe/symptoms.ts";
import { PROBE_FILTERS, probesAmong } from "../../../probe/usb-link.ts";
import { fromBase64 } from "../base64.ts";
import { download } from "../files/transfer.ts";
import { KEY_PREFIX, type Store } from "../storage/store.ts";
import { StoredValue } from "../storage/stored-value.ts";
import { make, setText } from "../ui/dom.ts";
import { notify } from "../ui/notices.ts";
import { CHOICES, type Choices, curesWhere } from "./choices.ts";
import { describeFailure } from "./result.ts";
import { wiringPicture } from "./wiring.ts";

/** Each board's firmware.bin in Base64, by the board's name. */
export type Images = Readonly<Record<string, string>>;

const NO_WEB_USB =
  "This browser has no WebUSB, so it cannot reach the probe. Chrome, Edge and Opera have it. " +
  "Open this page in one of them, or download the image and write it with STM32CubeProgrammer or OpenOCD.";

const BEFORE_FLASHING =
  "The saves on the controller are kept. A fitted HC-05 passes the controller's log on to any robot that is paired with it.";

export class FlashDialog {
  private readonly element: HTMLDialogElement;
  private readonly boards: readonly Board[];
  private readonly stored: StoredValue<Choices>;
  private readonly form = make("form", {});
  /** Disabled while the board is written. */
  private readonly controls = make("fieldset", {});
  private readonly progress = make("progress", { value: "0", "aria-label": "Flashing" });
  private readonly result = make("div", { class: "result", role: "status" });
  private readonly cures = make("details", {});

  constructor(
    private readonly images: Images,
    store: Store,
  ) {
    this.boards = BOARDS.filter(({ name }) => name in images);
    this.stored = new StoredValue(KEY_PREFIX + CHOICES.name, CHOICES, store);

    const close = make("button", {}, "Close");
    close.onclick = () => this.element.close();
    this.cures.append(...this.cureSwitches());
    this.controls.append(this.panelChoice(), this.actions(), this.result, this.cures);
    this.form.append(this.controls);
    this.form.onchange = ({ target }) => this.changed(target as HTMLInputElement);
    this.element = make(
      "dialog",
      { id: "flash-dialog", "aria-labelledby": "flash-title" },
      make("header", {}, make("h2", { id: "flash-title" }, "Flash the controller"), close),
      make(
        "figure",
        {},
        wiringPicture(),
        make(
          "figcaption",
          {},
          "Go by the pins' names, as probes differ. Then switch the controller on.",
        ),
      ),
      this.form,
    );
    document.body.append(this.element);
  }

  open(): void {
    const choices = this.stored.read();
    if (choices && !this.controls.disabled) this.show(choices);
    this.element.showModal();
    // In a low window the focus on Flash would scroll the wiring away.
    this.element.scrollTop = 0;
  }

  private panelChoice(): HTMLElement {
    const options = this.boards.map(({ name, title = name }, index) => {
      const radio = make("input", { type: "radio", name: "board", value: name });
      radio.checked = index === 0;
      return make("label", {}, radio, title);
    });
    const heading = make("h3", { id: "flash-panel" }, "Panel");
    return make("div", { role: "radiogroup", "aria-labelledby": heading.id }, heading, ...options);
  }

  private actions(): HTMLElement {
    const flash = make("button", { type: "button", class: "primary", autofocus: "" }, "Flash");
    const hex = make("button", { type: "button" }, "Download the .hex");
    flash.onclick = () => void this.flash();
    hex.onclick = () => this.downloadHex();
    if (navigator.usb) {
      this.report("ready", make("p", {}, BEFORE_FLASHING));
      return make("div", { class: "actions" }, flash, this.progress, hex);
    }
    hex.className = "primary";
    return make("div", { class: "actions" }, make("p", {}, NO_WEB_USB), hex);
  }

  private cureSwitches(): HTMLElement[] {
    const effect = navigator.usb ? "Each switch flashes again." : "Then download the .hex again.";
    return [
      make("summary", {}, "The picture is wrong"),
      make(
        "p",
        {},
        `Panels differ: switch on what you see. ${effect} If the screen stays white or is garbled, try another panel above.`,
      ),
      ...CURE_NAMES.map((name) =>
        make(
          "label",
          {},
          make("input", {
            type: "checkbox",
            role: "switch",
            name,
            "aria-label": SYMPTOMS[name].name,
            "aria-describedby": `flash-${name}`,
          }),
          SYMPTOMS[name].name,
          make("small", { id: `flash-${name}` }, SYMPTOMS[name].looks),
        ),
      ),
    ];
  }

  private field(name: string): HTMLInputElement {
    return this.form.elements.namedItem(name) as HTMLInputElement;
  }

  private get choices(): Choices {
    return {
      board: this.field("board").value,
      cures: curesWhere((name) => this.field(name).checked),
    };
  }

  private show({ board, cures }: Choices): void {
    if (board in this.images) this.field("board").value = board;
    for (const name of CURE_NAMES) this.field(name).checked = Boolean(cures[name]);
    // A cure that was switched on in an earlier visit must not work unseen.
    this.cures.open ||= Object.values(cures).includes(true);
  }

  private changed({ type }: HTMLInputElement): void {
    this.stored.write(this.choices);
    if (type === "checkbox" && navigator.usb) void this.flash();
  }

  private chosen(): { board: Board; image: Uint8Array } {
    const { board: name, cures } = this.choices;
    const board = this.boards.find((candidate) => candidate.name === name)!;
    return { board, image: withCures(fromBase64(this.images[name]), board, cures) };
  }

  private downloadHex(): void {
    const { board, image } = this.chosen();
    download(`${board.name}.hex`, new Blob([intelHex(image, board.memory.flashStart)]));
  }

  private async flash(): Promise<void> {
    const { board, image } = this.chosen();
    const focused = document.activeElement as HTMLElement;
    const stage = make("p", {}, "Looking for the probe…");
    // A board that is left half written runs nothing until it is flashed again.
    const askBeforeLeaving = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", askBeforeLeaving);
    this.controls.disabled = true;
    this.form.ariaBusy = "true";
    this.progress.value = 0;
    this.report("busy", stage);
    try {
      const written = await writeImage(await chooseProbe(), board.memory, image, (name, done) => {
        this.progress.value = done;
        setText(stage, `${name}… Leave the cable in.`);
      });
      const done = `${image.length.toLocaleString("en")} bytes are written and verified, and the controller has restarted.`;
      this.report(
        "done",
        make("strong", {}, "Done."),
        make("p", {}, `${done} ${describeWritten(written)}`),
      );
    } catch (error) {
      this.report("failed", ...describeFailure(error as Error));
    }
    this.controls.disabled = false;
    this.form.ariaBusy = "false";
    removeEventListener("beforeunload", askBeforeLeaving);
    // The result must be seen, even if the dialog was closed meanwhile.
    if (!this.element.open) return notify(`Flashing: ${this.result.firstChild!.textContent}`);
    focused.focus({ preventScroll: true });
    this.result.scrollIntoView({ block: "nearest" });
  }

  private report(state: "ready" | "busy" | "done" | "failed", ...lines: HTMLElement[]): void {
    this.form.dataset.state = state;
    this.result.replaceChildren(...lines);
  }
}

/** The browser's chooser is left out when it is clear which probe is meant. */
async function chooseProbe(): Promise<USBDevice> {
  const allowed = probesAmong(await navigator.usb.getDevices());
  if (allowed.length === 1) return allowed[0];
  return navigator.usb.requestDevice({ filters: PROBE_FILTERS }).catch((error: Error) => {
    throw error.name === "NotFoundError"
      ? new FlashFailure("no-probe", "No probe was chosen.")
      : error;
  });
}
