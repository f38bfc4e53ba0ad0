import { Page, Rule } from "../contract.ts";
import type { ControlRow, Controls } from "../../web/game/game.ts";
import { type Action, numberedButton } from "../../web/input/actions.ts";
import { BOARD_PAD, padNameOf } from "../../web/input/pad-layout.ts";
import type { Options } from "../../web/storage/options.ts";
import { keyNames } from "../../web/ui/key-names.ts";
import { MENU, PAD, PLAY_ACTIONS } from "./actions.ts";
import { ANSWER_ROW, boardRows, buttonLabels, longPresses, TEST_ROW } from "./board-labels.ts";
import type { LiveTetris } from "./live-tetris.ts";
import { hasRule } from "./modes.ts";
import { swapLabel } from "./words.ts";

const MENU_KEYS: Partial<Record<string, Action>> = {
  ArrowUp: MENU.up,
  ArrowDown: MENU.down,
  ArrowLeft: MENU.less,
  ArrowRight: MENU.more,
  Enter: MENU.choose,
  NumpadEnter: MENU.choose,
  Escape: MENU.back,
};

/** Wherever a player puts them, the keys that turn lie above the one that drops. */
const PLAY_KEYS_IN_MENU: Partial<Record<Action, Action>> = {
  cw: MENU.up,
  ccw: MENU.up,
  soft: MENU.down,
};

const SHORTCUTS: Partial<Record<string, Action>> = { z: "undo", Z: "redo", y: "redo" };

/** The actions that only some modes have. */
const NEEDS: Record<Action, Rule> = { flip: Rule.Kicks, undo: Rule.Coach, redo: Rule.Coach };

const BACK_ROW: ControlRow = { label: "Back", keys: ["Esc"], pad: "East" };

const LIST_ROWS: ControlRow[] = [
  { label: "Move", keys: ["↑", "↓"], pad: "D-pad ↕" },
  { label: "Change", keys: ["←", "→"], pad: "D-pad ↔" },
  { label: "Choose", keys: ["Enter"], pad: "South" },
  BACK_ROW,
  { label: "Buttons by number", keys: ["1 to 8"] },
];

/** The menu's pages that are not lists. */
const PAGE_ROWS: Partial<Record<Page, ControlRow[]>> = {
  [Page.Records]: [{ label: "Other mode", keys: ["←", "→"], pad: "D-pad ↔" }, BACK_ROW],
  [Page.Remap]: [ANSWER_ROW, { label: "Cancel", keys: ["Esc"], pad: "Start" }],
  [Page.SelfTest]: [TEST_ROW, { ...BACK_ROW, pad: "Start" }],
};

export class TetrisControls implements Controls {
  readonly pad = PAD;

  constructor(
    private readonly live: LiveTetris,
    private readonly options: Options,
  ) {}

  actionOfKey(code: string): Action | undefined {
    const { phase } = this.live;
    const { bindings, switches } = this.options;
    if (switches.view === "controller") {
      const button = bindings.actionOf(code, true) ?? numberedButton(code);
      if (button) return button;
    }
    const action = bindings.actionOf(code);
    if (phase === "menu") {
      return MENU_KEYS[code] ?? numberedButton(code) ?? PLAY_KEYS_IN_MENU[action ?? ""] ?? action;
    }
    if (code.endsWith("Enter")) return phase === "playing" ? undefined : "proceed";
    return action === "retry" && phase === "playing" && this.restartReplaces ? "hold" : action;
  }

  actionOfShortcut(letter: string): Action | undefined {
    return hasRule(this.live.cart, Rule.Coach) ? SHORTCUTS[letter] : undefined;
  }

  actionOfPad({ name, action, inMenu, inPlay }: (typeof PAD)[number]): Action {
    const button = BOARD_PAD.find((control) => control.name === name);
    if (button && this.padPressesButtons) return button.action;
    if (this.live.phase === "menu") return inMenu ?? action;
    if (this.live.phase === "playing") return inPlay ?? action;
    return action === "pause" && ["launch", "over"].includes(this.live.phase) ? "proceed" : action;
  }

  rows(): ControlRow[] {
    if (this.options.switches.view === "controller") return boardRows(this.live);
    if (this.live.phase === "menu")
      return PAGE_ROWS[this.live.cart.exports.menuPage()] ?? LIST_ROWS;
    const applies = (action: Action): boolean =>
      !(action in NEEDS) || hasRule(this.live.cart, NEEDS[action]);
    return Object.keys(PLAY_ACTIONS).filter(applies).map(this.rowOf, this);
  }

  buttonLabels(): string[] {
    return buttonLabels(this.live);
  }

  longPresses(): string[] {
    return longPresses(this.live);
  }

  private rowOf(action: Action): ControlRow {
    const keysOf = (it: Action): string[] => keyNames(this.options.bindings.keys[it]);
    const row = {
      label: action === "hold" ? swapLabel(this.live.cart) : PLAY_ACTIONS[action].label,
      keys: keysOf(action),
      pad: padNameOf(PAD, action) ?? PAD.find(({ inPlay }) => inPlay === action)?.name,
    };
    if (!this.restartReplaces) return row;
    // Only the key has two uses: the gamepad's button restarts at any time.
    const retryKeys = (when: string): string[] => keysOf("retry").map((key) => `${key} ${when}`);
    if (action === "hold") return { ...row, keys: [...row.keys, ...retryKeys("in play")] };
    return action === "retry" ? { ...row, keys: retryKeys("if stopped") } : row;
  }

  private get padPressesButtons(): boolean {
    const asksForButtons = [Page.Remap, Page.SelfTest].includes(this.live.cart.exports.menuPage());
    return asksForButtons || this.options.switches.view === "controller";
  }

  private get restartReplaces(): boolean {
    const { declared, exports } = this.live.cart;
    return declared.modes[exports.mode()].swapsPerGame > 0;
  }
}
