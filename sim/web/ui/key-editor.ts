// The dialog in which keys are rebound.
import type { App } from "../app.ts";
import { BOARD_ACTIONS, KEY_ACTIONS, type KeyAction, MODE_ACTIONS } from "../input/actions.ts";
import { namesOf, PAGE_ACTIONS, PLAY_ACTIONS } from "../input/actions.ts";
import { actionOf, bind, type Bindings, DEFAULT_BINDINGS } from "../input/bindings.ts";
import { isReserved, unbind } from "../input/bindings.ts";
import { byId, dropFocus, make, setText } from "./dom.ts";
import { keyName } from "./key-names.ts";

const GROUPS: [title: string, actions: KeyAction[]][] = [
  ["Play", namesOf(PLAY_ACTIONS)],
  ["Page", namesOf(PAGE_ACTIONS)],
  ["New game", namesOf(MODE_ACTIONS)],
  ["Controller view", namesOf(BOARD_ACTIONS)],
];
const HINT = "Add a key with +, or choose a key to remove it.";

/** Esc cancels a binding, except for the action that has it by default. */
function takesEscape(action: KeyAction): boolean {
  return DEFAULT_BINDINGS[action].includes("Escape");
}

export class KeyEditor {
  private readonly dialog = byId<HTMLDialogElement>("key-editor");
  /** The action that the next key is for. */
  private awaited?: KeyAction;

  constructor(private readonly app: App) {
    byId("edit-keys").addEventListener("click", () => this.open());
    byId("default-keys").addEventListener("click", () => {
      this.change(DEFAULT_BINDINGS, "The default keys are back.");
    });
    byId("close-keys").addEventListener("click", ({ detail }) => {
      this.dialog.close();
      // After a click, Enter should reach the game, not the button that opened the dialog.
      if (detail) dropFocus();
    });
    this.dialog.addEventListener("keydown", (event) => this.takeKey(event));
  }

  private open(): void {
    this.show(HINT);
    this.dialog.showModal();
  }

  private takeKey(event: KeyboardEvent): void {
    const { awaited } = this;
    const { code } = event;
    if (!awaited || event.repeat) return;
    event.preventDefault();
    if (code === "Escape" && !takesEscape(awaited)) return this.show(HINT, awaited);
    if (isReserved(code)) return this.show(`${event.key} is kept for the browser.`, awaited);

    const { bindings } = this.app.options;
    const owner = actionOf(bindings, code, awaited in BOARD_ACTIONS);
    const loser = owner && owner !== awaited ? `, no longer ${KEY_ACTIONS[owner].label}` : "";
    const message = `${keyName(code)} is now ${KEY_ACTIONS[awaited].label}${loser}.`;
    this.change(bind(bindings, awaited, code), message, awaited);
  }

  private change(bindings: Bindings, message: string, focused?: KeyAction): void {
    this.app.options.setBindings(bindings);
    this.app.changed();
    this.show(message, focused);
  }

  private show(message: string, focused?: KeyAction, awaited?: KeyAction): void {
    this.awaited = awaited;
    setText(byId("key-message"), message);
    const tables = GROUPS.map(([title, actions]) =>
      make("table", {}, make("caption", {}, title), ...actions.map((action) => this.row(action))),
    );
    byId("key-groups").replaceChildren(...tables);
    if (focused) byId(`add-${focused}`).focus();
  }

  private row(action: KeyAction): HTMLElement {
    const { label } = KEY_ACTIONS[action];
    const { bindings } = this.app.options;
    const keys = bindings[action].map((code) => {
      const name = keyName(code);
      const key = make("button", { "aria-label": `Remove ${name} from ${label}` }, name);
      key.addEventListener("click", () => {
        this.change(unbind(bindings, action, code), `${name} is no longer ${label}.`, action);
      });
      return key;
    });
    const add = make(
      "button",
      { id: `add-${action}`, class: "add", "aria-label": `Add a key for ${label}` },
      this.awaited === action ? "Press a key" : "+",
    );
    add.addEventListener("click", () => {
      const wayOut = takesEscape(action) ? "" : ", or Esc to cancel";
      this.show(`Press a key for ${label}${wayOut}.`, action, action);
    });
    return make("tr", {}, make("th", { scope: "row" }, label), make("td", {}, ...keys, add));
  }
}
