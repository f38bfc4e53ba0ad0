import { Mode, State } from "../../../assembly/contract.ts";
import type { ControlRow, Controls } from "../../web/game/game.ts";
import { type Action, numberedButton } from "../../web/input/actions.ts";
import { padNameOf } from "../../web/input/pad-layout.ts";
import type { Options } from "../../web/storage/options.ts";
import { keyNames } from "../../web/ui/key-names.ts";
import { MENU, PAD, PLAY_ACTIONS } from "./actions.ts";
import { boardRows, buttonLabels } from "./board-labels.ts";
import type { LiveTetris } from "./live-tetris.ts";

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

const MENU_ROWS: ControlRow[] = [
  { label: "Move", keys: ["↑", "↓"], pad: "D-pad ↕" },
  { label: "Change", keys: ["←", "→"], pad: "D-pad ↔" },
  { label: "Choose", keys: ["Enter"], pad: "South" },
  { label: "Back", keys: ["Esc"], pad: "East" },
];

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
    const isFalling = phase === "playing" && this.live.cart.exports.state() === State.Falling;
    return action === "retry" && isFalling && this.restartReplaces ? "hold" : action;
  }

  actionOfPad({ action, inMenu }: (typeof PAD)[number]): Action {
    if (this.live.phase === "menu") return inMenu ?? action;
    return action === "pause" && ["launch", "over"].includes(this.live.phase) ? "proceed" : action;
  }

  rows(): ControlRow[] {
    const { bindings, switches } = this.options;
    if (switches.view === "controller") return boardRows(this.live);
    if (this.live.phase === "menu") return MENU_ROWS;
    return Object.entries(PLAY_ACTIONS).map(([action, { label }]) => ({
      label,
      keys: keyNames(bindings.keys[action]),
      pad: padNameOf(PAD, action),
    }));
  }

  buttonLabels(): string[] {
    return buttonLabels(this.live);
  }

  private get restartReplaces(): boolean {
    return this.live.cart.exports.mode() === Mode.Five;
  }
}
