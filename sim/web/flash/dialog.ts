// The dialog that flashes the controller through WebUSB.
import type { Board } from "../../../boards/board.ts";
import { withPictureFlags } from "../../../boards/picture-flags.ts";
import { boardsWith } from "../../../boards/index.ts";
import { intelHex } from "../../../compiler/link/intel-hex.ts";
import { UserError } from "../../../compiler/user-error.ts";
import { writeImage } from "../../../probe/driver.ts";
import { PICTURE_FLAG_NAMES, SYMPTOMS } from "../../../probe/symptoms.ts";
import { fromBase64 } from "../base64.ts";
import { download } from "../files/transfer.ts";
import { latestImages } from "../live/images.ts";
import { fromServer, type Images } from "../live/protocol.ts";
import { KEY_PREFIX, type Store } from "../storage/store.ts";
import { StoredValue } from "../storage/stored-value.ts";
import { make } from "../ui/dom.ts";
import { notify } from "../ui/notices.ts";
import { CHOICES, type Choices, flagsWhere } from "./choices.ts";
import { chooseProbe } from "./choose-probe.ts";
import { CUT_SHORT, describeFailure, describeRefusal, describeSuccess } from "./result.ts";
import { type Result, SAVED_SINCE } from "./result.ts";
import { recall, remember } from "./tab-memory.ts";
import { wiringPicture } from "./wiring.ts";

const NO_WEB_USB =
  "This browser has no WebUSB, so it cannot reach the probe. Chrome, Edge and Opera have it. " +
  "Open this page in one of them, or download the image and write it with STM32CubeProgrammer or OpenOCD.";

const BEFORE_FLASHING = "The saves on the controller are kept.";

const READY: Result = { state: "ready", lines: navigator.usb ? [["p", BEFORE_FLASHING]] : [] };

/** A reload that comes sooner than this would have cut the notice short. */
const NOTICE_MS = 3000;

export class FlashDialog {
  private readonly element: HTMLDialogElement;
  private readonly boards: readonly Board[];
  private readonly stored: StoredValue<Choices>;
  private readonly form = make("form", {});
  /** Disabled while the board is written. */
  private readonly controls = make("fieldset", {});
  private readonly progress = make("progress", { value: "0", "aria-label": "Flashing" });
  private readonly result = make("div", { class: "result", role: "status" });
  private readonly pictureFlags = make("details", {});
  private shown = READY;

  constructor(
    private readonly images: Images,
    private readonly cartName: string,
    store: Store,
  ) {
    this.boards = boardsWith(fromServer("chip")).filter(({ name }) => name in images);
    this.stored = new StoredValue(KEY_PREFIX + CHOICES.name, CHOICES, store);

    const close = make("button", {}, "Close");
    close.onclick = () => this.element.close();
    this.pictureFlags.append(...this.flagSwitches());
    this.controls.append(this.boardChoice(), this.actions(), this.result, this.pictureFlags);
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
      this.severalCarts(),
    );
    this.element.onclose = () => this.forgetIfSeen();
    this.report(READY);
    document.body.append(this.element);
  }

  open(): void {
    if (!this.controls.disabled) this.restoreChoices();
    this.element.showModal();
    // In a low window the focus on Flash would scroll the wiring away.
    this.element.scrollTop = 0;
  }

  /** Opens with a result from before the page was reloaded. */
  reopen(result: Result): void {
    const { written } = result;
    const isOutdated = written && written.image !== this.images[written.board];
    this.report({ ...result, isOutdated });
    this.open();
    this.result.scrollIntoView({ block: "nearest" });
  }

  private restoreChoices(): void {
    const choices = this.stored.read();
    if (choices) this.show(choices);
    const boardFlag = fromServer("board");
    if (boardFlag && boardFlag !== recall().boardFlag) {
      this.show({ ...this.choices, board: boardFlag });
      this.stored.write(this.choices);
      remember({ boardFlag });
    }
    this.dropOtherBoardsResult();
  }

  private boardChoice(): HTMLElement {
    const options = this.boards.map(({ name, title = name }, index) => {
      const radio = make("input", { type: "radio", name: "board", value: name });
      radio.checked = index === 0;
      return make("label", {}, radio, title);
    });
    const heading = make("h3", { id: "flash-board" }, "Board and panel");
    return make("div", { role: "radiogroup", "aria-labelledby": heading.id }, heading, ...options);
  }

  private actions(): HTMLElement {
    const flash = make("button", { type: "button", class: "primary", autofocus: "" }, "Flash");
    const hex = make("button", { type: "button" }, "Download the .hex");
    flash.onclick = () => void this.flash();
    hex.onclick = () => void this.downloadHex();
    if (navigator.usb) {
      return make("div", { class: "actions" }, flash, this.progress, hex);
    }
    hex.className = "primary";
    return make("div", { class: "actions" }, make("p", {}, NO_WEB_USB), hex);
  }

  private flagSwitches(): HTMLElement[] {
    const effect = navigator.usb ? "Each switch flashes again." : "Then download the .hex again.";
    return [
      make("summary", {}, "The picture is wrong"),
      make(
        "p",
        {},
        `Panels differ: switch on what you see. ${effect} If the screen stays white or is garbled, choose the RDC Controller with the other panel above.`,
      ),
      ...PICTURE_FLAG_NAMES.map((name) =>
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

  private severalCarts(): HTMLElement {
    const own = this.cartName.toLowerCase() === "tetris" ? "examples/remote" : "YOUR_FOLDER";
    return make(
      "details",
      { class: "several" },
      make("summary", {}, "Several carts on one controller"),
      make("p", {}, "Run this in a terminal, with a --cart for each cart's folder:"),
      make("code", {}, `rdc-tetris flash --cart tetris --modes classic,marathon --cart ${own}`),
      make(
        "p",
        {},
        "The controller then lists them when you switch it on. Each keeps its own save.",
      ),
    );
  }

  private field(name: string): HTMLInputElement {
    return this.form.elements.namedItem(name) as HTMLInputElement;
  }

  private get choices(): Choices {
    return {
      board: this.field("board").value,
      cures: flagsWhere((name) => this.field(name).checked),
    };
  }

  private show({ board, cures }: Choices): void {
    if (board in this.images) this.field("board").value = board;
    for (const name of PICTURE_FLAG_NAMES) this.field(name).checked = Boolean(cures[name]);
    // A cure that was switched on in an earlier visit must not work unseen.
    this.pictureFlags.open ||= Object.values(cures).includes(true);
  }

  private changed({ type }: HTMLInputElement): void {
    this.stored.write(this.choices);
    this.dropOtherBoardsResult();
    if (type === "checkbox" && navigator.usb) void this.flash();
  }

  private dropOtherBoardsResult(): void {
    const { written } = this.shown;
    if (written && written.board !== this.choices.board) this.conclude(READY);
  }

  /** Under `npm start` the page's own images may be old, so the server is asked for them. */
  private async chosen(): Promise<{ board: Board; built: string; image: Uint8Array }> {
    const { board: name, cures } = this.choices;
    const board = this.boards.find((candidate) => candidate.name === name)!;
    const isLive = fromServer("build") !== undefined;
    if (isLive) this.showStage("Waiting for the build…");
    const built = (isLive ? await latestImages() : this.images)[name];
    if (!built) throw new UserError(`The game no longer fits the ${name}.`);
    return { board, built, image: withPictureFlags(fromBase64(built), board, cures) };
  }

  private downloadHex(): Promise<void> {
    const before = this.shown;
    return this.work(async () => {
      const { board, image } = await this.chosen();
      download(`${fileNameOf(this.cartName)}.hex`, new Blob([intelHex(image, board.memory)]));
      return before.written ? before : READY;
    });
  }

  private flash(): Promise<void> {
    return this.work(async () => {
      this.showStage("Looking for the probe…");
      // First, as the browser opens its chooser only just after a click.
      const probe = await chooseProbe();
      const { board, built, image } = await this.chosen();
      // A board that is left half written runs nothing until it is flashed again.
      addEventListener("beforeunload", askBeforeLeaving);
      remember({ result: CUT_SHORT });
      const written = await writeImage(probe, board.memory, image, (name, done) => {
        this.progress.value = done;
        this.showStage(`${name}… Leave the cable in.`);
      });
      const lines = describeSuccess(image.length, written);
      return { state: "done", lines, written: { board: board.name, image: built } };
    });
  }

  /** Live reload waits while the form is busy. */
  private async work(job: () => Promise<Result>): Promise<void> {
    const focused = document.activeElement as HTMLElement;
    this.setBusy(true);
    this.progress.value = 0;
    const result = await job().catch((error: Error): Result => {
      const describe = error instanceof UserError ? describeRefusal : describeFailure;
      return { state: "failed", lines: describe(error) };
    });
    removeEventListener("beforeunload", askBeforeLeaving);
    this.conclude(result);
    this.setBusy(false);
    // The result must be seen, even if the dialog was closed meanwhile.
    if (result.state === "failed" && !this.element.open) this.element.showModal();
    if (this.element.open) {
      focused.focus({ preventScroll: true });
      this.result.scrollIntoView({ block: "nearest" });
    } else if (result.state === "done") {
      notify("Flashing: Done.");
      setTimeout(() => this.forgetIfSeen(), NOTICE_MS);
    }
  }

  private forgetIfSeen(): void {
    if (!this.element.open && !this.controls.disabled) remember({ result: undefined });
  }

  private setBusy(isBusy: boolean): void {
    this.controls.disabled = isBusy;
    this.form.ariaBusy = String(isBusy);
  }

  private showStage(text: string): void {
    if (this.shown.lines[0]?.[1] !== text) this.report({ state: "busy", lines: [["p", text]] });
  }

  private conclude(result: Result): void {
    this.report(result);
    remember({ result: result === READY ? undefined : result });
  }

  private report(result: Result): void {
    this.shown = result;
    this.form.dataset.state = result.state;
    const lines = result.isOutdated ? [...result.lines, SAVED_SINCE] : result.lines;
    this.result.replaceChildren(...lines.map(([tag, text]) => make(tag, {}, text)));
  }
}

/** Without the characters that some system refuses in a file's name. */
function fileNameOf(cartName: string): string {
  return cartName.replace(/[\\/:*?"<>|]/g, "-");
}

function askBeforeLeaving(event: Event): void {
  event.preventDefault();
}
