// Which pixels are the piece's, and whether the panel shows them yet.
import { PICTURE_LEFT, Piece, ROWS } from "../../sim/tetris/contract.ts";
import { BOARD_LEFT, BOARD_TOP, CELL } from "../../assembly/tetris/screen/layout.ts";
import type { VirtualBoard } from "../../sim/board/virtual-board.ts";
import type { Cart } from "../../sim/tetris/tetris-host.ts";
import { pixelAt } from "../../sim/console/picture.ts";

export type Cell = readonly [x: number, y: number];
type Pixel = readonly [x: number, y: number];

/** The cells of the piece and of its ghost that are in view. */
export function cellsOfPiece({ exports }: Cart, hasGhost: boolean): Cell[] {
  if (exports.activePiece() === Piece.None) return [];
  const cells = [0, 1, 2, 3].map((index): Cell => [exports.activeX(index), exports.activeY(index)]);
  const fitsAt = (rows: number): boolean =>
    cells.every(([x, y]) => y + rows < ROWS && exports.cellAt(x, y + rows) === Piece.None);
  let rows = 0;
  while (hasGhost && fitsAt(rows + 1)) rows++;
  return [...cells, ...(rows ? cells.map(([x, y]): Cell => [x, y + rows]) : [])].filter(
    ([, y]) => y >= 0,
  );
}

function pixelsOf([column, row]: Cell): Pixel[] {
  return Array.from({ length: CELL * CELL }, (_, index) => [
    BOARD_LEFT + column * CELL + (index % CELL),
    BOARD_TOP + row * CELL + Math.floor(index / CELL),
  ]);
}

/** The large panel shows the middle columns, doubled. */
const leftAt = (scale: number): number => (scale === 1 ? 0 : PICTURE_LEFT);

/** What a pixel of the panel should be. */
export function colourFor(board: VirtualBoard, cart: Cart, x: number, y: number): number {
  const { scale } = board.description.panel;
  return pixelAt(cart.screen.picture, leftAt(scale) + Math.floor(x / scale), Math.floor(y / scale));
}

/** Of the panel's pixels that one of the screen's becomes, the last to be sent. */
function shownAt(board: VirtualBoard, [x, y]: Pixel): number {
  const { scale } = board.description.panel;
  return board.wiring.panel.colourAt((x - leftAt(scale) + 1) * scale - 1, (y + 1) * scale - 1);
}

export function showsColour(board: VirtualBoard, cell: Cell, colour: number): boolean {
  return pixelsOf(cell).some((pixel) => shownAt(board, pixel) === colour);
}

/** Gives a test of whether the panel has caught up with the cart's present picture in these cells. */
export function targetOf(cart: Cart, cells: readonly Cell[]): (board: VirtualBoard) => boolean {
  const pixels = cells.flatMap(pixelsOf);
  const colours = pixels.map(([x, y]) => pixelAt(cart.screen.picture, x, y));
  // The pixel that was wrong last time most likely still is.
  let wrong = 0;
  return (board) => {
    if (shownAt(board, pixels[wrong]) !== colours[wrong]) return false;
    const found = pixels.findIndex((pixel, index) => shownAt(board, pixel) !== colours[index]);
    wrong = Math.max(found, 0);
    return found < 0;
  };
}
