import { emptyGame } from "../../../tests/support/assembly/position";
import { ROW, topRow } from "../core/board";
import { game } from "../core/game";
import { findLanding, shapeOf, tryEnter, tryMove } from "../core/piece";
import { tryTurn } from "../core/rotate";
import { Mode } from "../declared/modes";
import { Piece } from "../declared/pieces";
import { CELLS_PER_PIECE } from "../declared/tables";
import { fewestPresses } from "./finesse";

enum Press {
  Left,
  Right,
  Anticlockwise,
  Clockwise,
  HoldLeft,
  HoldRight,
  Flip,
}

function press(which: Press): void {
  if (which <= Press.Right) tryMove(which == Press.Left ? -1 : 1, 0);
  else if (which <= Press.Clockwise) tryTurn(which == Press.Clockwise ? 1 : -1);
  else if (which <= Press.HoldRight) while (tryMove(which == Press.HoldLeft ? -1 : 1, 0));
  else if (!tryMove(0, 2)) tryMove(game.rotation == 1 ? 1 : -1, 2);
}

function position(): i32 {
  return game.place * 4 + game.rotation;
}

/** The cells that a hard drop would fill. */
function landedCells(): string {
  findLanding();
  const cells = new Array<i32>(CELLS_PER_PIECE);
  const shape = shapeOf(game.piece, game.rotation);
  for (let index = 0; index < CELLS_PER_PIECE; index++) cells[index] = game.landing + shape[index];
  return cells.join();
}

/** Tries every sequence of presses on the engine, shortest first, and counts the placements. */
function search(mode: Mode, piece: Piece, lastPress: Press): i32 {
  emptyGame(mode);
  tryEnter(piece, topRow() + 3, 0);
  const positions = [position()];
  const presses = [0];
  const fewest = new Map<string, i32>();
  for (let next = 0; next < positions.length; next++) {
    const place = positions[next] >> 2;
    const rotation = positions[next] & 3;
    tryEnter(piece, place, rotation);
    const cells = landedCells();
    if (!fewest.has(cells)) fewest.set(cells, presses[next]);
    const x = ((place + 2) % ROW) - 2;
    const repeats = lastPress >= Press.HoldRight;
    expect(fewestPresses(piece, rotation, x, repeats, lastPress == Press.Flip)).toBe(
      fewest.get(cells),
      `piece ${piece}, rotation ${rotation}, column ${x}`,
    );

    for (let which = 0; which <= lastPress; which++) {
      tryEnter(piece, place, rotation);
      press(which);
      if (positions.includes(position())) continue;
      positions.push(position());
      presses.push(presses[next] + 1);
    }
  }
  return fewest.size;
}

function expectEveryPlacement(mode: Mode, lastPress: Press): void {
  let placements = 0;
  for (let piece = <i32>Piece.I; piece <= Piece.L; piece++) {
    placements += search(mode, piece, lastPress);
  }
  expect(placements).toBe(9 + 3 * 17 + 3 * 34);
}

describe("the fewest presses are those that a search finds", () => {
  it("with taps alone", () => expectEveryPlacement(Mode.Classic, Press.Clockwise));
  it("with holds", () => expectEveryPlacement(Mode.Arcade, Press.HoldRight));
  it("with holds and kicks", () => expectEveryPlacement(Mode.Marathon, Press.HoldRight));
  it("with the half turn too", () => expectEveryPlacement(Mode.Marathon, Press.Flip));
});
