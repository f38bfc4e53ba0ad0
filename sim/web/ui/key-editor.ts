// The dialog in which keys are rebound.
import type { App } from "../app.ts";
import type { Action } from "../input/actions.ts";
import { type Bindings, isReserved } from "../input/bindings.ts";
import { byId, make, setText } from "./dom.ts";
import { keyName } from "./key-names.ts";

const HINT = "Add a key with +, or choose a key to remove it.";
const OVERLAY_NOTE = "In this view these keys, and 1 to 8, do nothing but press the buttons.";

export class KeyEditor {
  private readonly dialog = byId<HTMLDialogElement>("key-editor");
  /** The action that the next key is for. */
  private awaited?: Action;
  private shown?: Bindings;

  constructor(private readonly app: App) {
    byId("edit-keys").addEventListener("click", () => this.open());
    byId("default-keys").addEventListener("click", () => {
      this.change((bindings) => bindings.defaults(), "The default keys are back.");
    });
    byId("close-keys").addEventListener("click", () => this.dialog.close());
    this.dialog.addEventListener("keydown", (event) => this.takeKey(event));
  }

  /** Another tab may have changed the keys. */
  render(): void {
    const isStale = JSON.stringify(this.shown?.keys) !== JSON.stringify(this.bindings.keys);
    if (this.dialog.open && isStale) this.show(HINT);
  }

  private get bindings(): Bindings {
    return this.app.options.bindings;
  }

  private open(): void {
    this.app.suspend();
    this.show(HINT);
    this.dialog.showModal();
  }

  /** Esc cancels a binding, except for the action that has it by default. */
  private takesEscape(action: Action): boolean {
    return this.bindings.defaults().keys[action].includes("Escape");
  }

  private takeKey(event: KeyboardEvent): void {
    const { awaited, bindings } = this;
    const { code } = event;
    if (!awaited || event.repeat) return;
    event.preventDefault();
    if (code === "Escape" && !this.takesEscape(awaited)) return this.show(HINT, awaited);
    if (isReserved(code)) return this.show(`${event.key} is kept for the browser.`, awaited);

    const rival = bindings.rivalOf(awaited, code);
    const loser = rival && rival !== awaited ? `, no longer ${bindings.labelOf(rival)}` : "";
    const message = `${keyName(code)} is now ${bindings.labelOf(awaited)}${loser}.`;
    const warned = `${message} ${bindings.warningFor(awaited, code)}`.trim();
    this.change((present) => present.bind(awaited, code), warned, awaited);
  }

  private change(change: (present: Bindings) => Bindings, message: string, focused?: Action): void {
    this.app.options.changeBindings(change);
    this.app.changed();
    this.show(message, focused);
  }

  private show(message: string, focused?: Action, awaited?: Action): void {
    this.awaited = awaited;
    this.shown = this.bindings;
    setText(byId("key-message"), message);
    const tables = this.bindings.groups.map(({ title, actions, overlays }) => {
      const rows = Object.keys(actions).map((action) => this.row(action));
      const note = overlays ? [make("small", {}, OVERLAY_NOTE)] : [];
      return make("table", {}, make("caption", {}, title, ...note), ...rows);
    });
    byId("key-groups").replaceChildren(...tables);
    if (focused) byId(`add-${focused}`).focus();
  }

  private row(action: Action): HTMLElement {
    const label = this.bindings.labelOf(action);
    const keys = this.bindings.keys[action].map((code) => {
      const name = keyName(code);
      const key = make("button", { "aria-label": `Remove ${name} from ${label}` }, name);
      key.addEventListener("click", () => {
        const message = `${name} is no longer ${label}.`;
        this.change((present) => present.unbind(action, code), message, action);
      });
      return key;
    });
    const add = make(
      "button",
      { id: `add-${action}`, class: "add", "aria-label": `Add a key for ${label}` },
      this.awaited === action ? "Press a key" : "+",
    );
    add.addEventListener("click", () => {
      const wayOut = this.takesEscape(action) ? "" : ", or Esc to cancel";
      this.show(`Press a key for ${label}${wayOut}.`, action, action);
    });
    return make("tr", {}, make("th", { scope: "row" }, label), make("td", {}, ...keys, add));
  }
}
