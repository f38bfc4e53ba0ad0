import { BLOCK_BYTES } from "../../assembly/console/contract.ts";
import type { Mode, Notice, Page, Piece, Setting, Side, State } from "./contract.ts";
import type { ConsoleExports } from "../console/calls.ts";
import { CartHost } from "../console/host.ts";

/** Wasm gives a truth value as 0 or 1. */
type Bit = number;

/** The functions of assembly/tetris/index.ts. */
export type CartExports = ConsoleExports &
  Required<Pick<ConsoleExports, "block" | "start" | "save" | "score">> &
  Required<Pick<ConsoleExports, "drawSlice" | "saveSlice" | "isSteering" | "wantsLog">> &
  Required<Pick<ConsoleExports, "receive" | "transmit">> &
  DesktopExports;

type DesktopExports = {
  newGame(mode: Mode): number;
  loadPreferences(): void;
  setSetting(which: Setting, value: number): Bit;
  useFastPreset(): void;
  setButtonFor(job: number, button: number): void;
  setRecord(mode: Mode, place: number, value: number): void;
  forgoRecord(): void;
  showButtonHints(shown: boolean): void;
  repaint(): void;

  mode(): Mode;
  state(): State;
  won(): Bit;
  isWaiting(): Bit;
  countdownMs(): number;
  hasProgress(): Bit;
  isMenuOpen(): Bit;
  menuPage(): Page;
  menuRow(): number;
  menuRowAt(y: number): number;
  menuRowHasValue(): Bit;
  pieces(): number;
  finesse(): number;
  startingLevel(): number;
  lines(): number;
  level(): number;
  playedMs(): number;
  heldPiece(): Piece;
  preview(index: number): Piece;
  cellAt(x: number, y: number): Piece;
  activePiece(): Piece;
  activeRotation(): number;
  activeX(index: number): number;
  activeY(index: number): number;
  countedInputs(): number;
  setting(which: Setting): number;
  lowestSetting(which: Setting): number;
  highestSetting(which: Setting): number;
  buttonFor(job: number): number;
  hasLevels(mode: Mode): Bit;
  isRace(mode: Mode): Bit;
  recordOf(mode: Mode, position: number): number;

  botRotation(): number;
  botX(): number;
  notice(): Notice;
  awaitsRival(): Bit;
  isOtherCellFilled(x: number, y: number): Bit;
  opponentPiece(): Piece;
  waitingFor(side: Side): number;
  attack(side: Side, rows: number): void;
  takeAttack(): number;
  stepOpponentAlone(): Bit;

  setUpGame(mode: Mode, startingLevel: number, seed: number): void;
  setUpPiece(index: number, piece: Piece): void;
  setUpCell(x: number, y: number, piece: Piece): void;
  setUpByDealing(): void;
  setUpActive(piece: Piece, rotation: number, x: number, y: number): Bit;
};

/** One instance of tetris.wasm and its screen. It works in Node and in a browser. */
export class Cart extends CartHost<CartExports> {
  /** The first release's game does not say. */
  override get blockBytes(): number {
    return this.exports.blockBytes?.() ?? BLOCK_BYTES;
  }

  /** Takes the settings, button map and records from a block of `save`, and keeps the game. */
  loadPreferences(block: Uint8Array): void {
    this.putBlock(block);
    this.exports.loadPreferences();
  }
}
