// What the page's shell asks of the game that it runs.
import type { CartHost } from "../../console/host.ts";
import type { Action } from "../input/actions.ts";
import type { PadControl } from "../input/pad-layout.ts";
import type { LiveGame } from "./live-game.ts";

export type GamePhase = "launch" | "playing" | "paused" | "menu" | "over";

export interface Game<Host extends CartHost = CartHost> {
  readonly live: LiveGame<Host>;
  readonly phase: GamePhase;
  /** The panel leaves the screen alone while the game runs. */
  readonly hidesPanel: boolean;
  readonly controls: Controls;
  /** What `proceed` would do now. */
  readonly proceedLabel: string;
  /** Is there while the screen shows a list that the wheel and a swipe can move. */
  readonly scroller?: Scroller;

  /** Whether a press of this input goes to the cart. The game may act on it instead. */
  admits(input: number): boolean;
  /** Starts, pauses, resumes or plays again. */
  proceed(): void;
  /** The player has looked away: every input is released. */
  suspend(): void;
  /** Stores what the closing of the page would lose. */
  keep(): void;
  /** A click at this pixel of the screen. True if a second one there would be meant too. */
  click(x: number, y: number): boolean;

  /** What a cart's screen shows, for those who cannot see it. */
  describe(cart: Host): string;
}

export interface Scroller {
  /** By pixels of the screen. More than 0 goes down the list. */
  scroll(pixels: number): void;
}

/** What keys, pads and the handheld's buttons mean in the game's present state. */
export interface Controls {
  readonly pad: readonly PadControl[];
  actionOfKey(code: string): Action | undefined;
  /** For a letter pressed with Ctrl or Command; a capital if Shift is down too. */
  actionOfShortcut?(letter: string): Action | undefined;
  actionOfPad(control: PadControl): Action;
  /** The panel's table of controls. */
  rows(): ControlRow[];
  /** What each of the handheld's buttons does, from Button1. */
  buttonLabels(): string[];
  /** What holding a button does now, such as "Hold 5: hard drop". */
  longPresses(): string[];
}

export interface ControlRow {
  label: string;
  /** As they are shown. */
  keys: string[];
  pad?: string;
}
