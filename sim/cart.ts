import { instantiateSync } from "@assemblyscript/loader";
import asconfig from "../asconfig.json" with { type: "json" };
import { BLOCK_BYTES, type BlockKind, type Mode, type Piece } from "../assembly/contract.ts";
import type { Setting, State } from "../assembly/contract.ts";
import { type Hal, Screen } from "./console/screen.ts";

/** All of the cart's state lies below this address, and the chip has no more. */
export const CART_MEMORY_BYTES: number = asconfig.options.lowMemoryLimit;

/** Wasm gives a truth value as 0 or 1. */
type Bit = number;

/** The functions of assembly/index.ts. */
export type CartExports = {
  block(): number;
  start(seed: number, held: number): number;
  step(inputs: number): number;
  draw(): void;
  save(kind: BlockKind): void;
  score(): number;

  newGame(mode: Mode): number;
  loadPreferences(): void;
  setSetting(which: Setting, value: number): Bit;
  repaint(): void;

  mode(): Mode;
  state(): State;
  won(): Bit;
  isWaiting(): Bit;
  isMenuOpen(): Bit;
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

  setUpGame(mode: Mode, startingLevel: number, seed: number): void;
  setUpPiece(index: number, piece: Piece): void;
  setUpCell(x: number, y: number, piece: Piece): void;
  setUpByDealing(): void;
  setUpActive(piece: Piece, rotation: number, x: number, y: number): Bit;
};

/** One instance of tetris.wasm and its screen. It works in Node and in a browser. */
export class Cart {
  readonly exports: CartExports;
  /** The whole Wasm page. */
  readonly memory: Uint8Array;

  constructor(
    readonly module: WebAssembly.Module,
    readonly screen: Screen = new Screen(),
  ) {
    const hal: Hal = {
      fill: screen.fill.bind(screen),
      cell: screen.cell.bind(screen),
      glyph: screen.glyph.bind(screen),
      border: screen.border.bind(screen),
    };
    const { exports } = instantiateSync<CartExports>(module, { hal });
    this.exports = exports;
    this.memory = new Uint8Array(exports.memory!.buffer);
  }

  /** Powers up from a block, or from none, and gives the Report bits. */
  start(block: Uint8Array | null, seed = 0, held = 0): number {
    this.putBlock(block);
    return this.exports.start(seed, held);
  }

  save(kind: BlockKind): Uint8Array {
    this.exports.save(kind);
    return this.block().slice();
  }

  /** Takes the settings, button map and records from a block of `save`, and keeps the game. */
  loadPreferences(block: Uint8Array): void {
    this.putBlock(block);
    this.exports.loadPreferences();
  }

  /** The state to the last timer, for `restore` on any instance of the same build. */
  snapshot(): Uint8Array {
    return this.memory.slice(0, CART_MEMORY_BYTES);
  }

  restore(snapshot: Uint8Array): void {
    this.memory.set(snapshot);
    this.exports.repaint();
  }

  private block(): Uint8Array {
    const address = this.exports.block();
    return this.memory.subarray(address, address + BLOCK_BYTES);
  }

  private putBlock(block: Uint8Array | null): void {
    this.block().fill(0);
    if (block) this.block().set(block.subarray(0, BLOCK_BYTES));
  }
}
