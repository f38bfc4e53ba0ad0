import type { Board } from "../../../boards/board.ts";
import { CHOICES, type Choices } from "../flash/choices.ts";
import { recall, remember } from "../flash/tab-memory.ts";
import { fromServer } from "../live/protocol.ts";
import { KEY_PREFIX, type Store } from "../storage/store.ts";
import { StoredValue } from "../storage/stored-value.ts";
import { dropFocus, make } from "../ui/dom.ts";

/** The same choice as the Flash dialog's: either changes the other. */
export class PanelChoice {
  readonly element: HTMLSelectElement;
  private readonly stored: StoredValue<Choices>;

  constructor(
    private readonly boards: readonly Board[],
    store: Store,
  ) {
    this.stored = new StoredValue(KEY_PREFIX + CHOICES.name, CHOICES, store);
    const options = boards.map(({ name, title = name }) => make("option", { value: name }, title));
    this.element = make("select", { "aria-label": "Board and panel" }, ...options);
    this.element.onchange = () => {
      this.stored.write({ cures: {}, ...this.stored.peek(), board: this.element.value });
      remember({ boardFlag: fromServer("board") });
      // Or the game's arrow keys would change it again.
      dropFocus();
    };
  }

  /** It also brings the list up to date. */
  get board(): Board {
    const flag = fromServer("board");
    const wanted = flag && flag !== recall().boardFlag ? flag : this.stored.peek()?.board;
    const board = this.boards.find(({ name }) => name === wanted) ?? this.boards[0];
    if (document.activeElement !== this.element) this.element.value = board.name;
    return board;
  }
}
