// What the measurements on the virtual board share.
import {
  type Input,
  Keeps,
  MAX_BLOCK_BYTES,
  MODE_TABLE,
  RECORDS_PER_MODE,
} from "../sim/tetris/contract.ts";
import type { Board } from "../boards/board.ts";
import { savePagesOf } from "../sim/board/journal.ts";
import { BoardGame, type GameOptions } from "../sim/board/play.ts";
import type { Cart } from "../sim/tetris/tetris-host.ts";
import { blockOfSetUp } from "../sim/tetris/dialect.ts";
import { loadCart } from "../cli/load-tetris.ts";

const A_RECORD = 123_456;

/** A button, the step in which it goes down, and for how many steps; 20 by default. */
export type Press = readonly [button: Input, at: number, steps?: number];

export function blockOf(setUp: readonly string[]): Uint8Array {
  return blockOfSetUp(setUp, loadCart());
}

export function bootWith(board: Board, setUp: readonly string[], options?: GameOptions): BoardGame {
  return new BoardGame(board, { block: blockOf(setUp), ...options });
}

/** The inputs that are down in each step. */
export type Inputs = (step: number) => number;

export function pressing(presses: readonly Press[]): Inputs {
  return (step) =>
    presses.reduce(
      (down, [button, at, steps = 20]) => (step >= at && step < at + steps ? down | button : down),
      0,
    );
}

/** A player of long standing has the largest blocks to save and to log. */
export function fillRecords({ exports }: Cart): void {
  MODE_TABLE.rows.forEach(({ keeps }, mode) => {
    if (keeps === Keeps.Nothing) return;
    for (let place = 0; place < RECORDS_PER_MODE; place++) exports.setRecord(mode, place, A_RECORD);
  });
}

/** Both pages, so full that the next save needs an erase. */
export function fullSavePages(): Uint8Array {
  const block = new Uint8Array(MAX_BLOCK_BYTES).fill(1);
  return savePagesOf(...Array(4).fill({ cart: 0, block }));
}

export function playTo(game: BoardGame, lastStep: number, presses: readonly Press[]): void {
  game.runTo(lastStep, pressing(presses));
}
