// Where the falling piece can go. Its shape comes from its picture in declared/pieces.ts.
import { Bytes, Report } from "rdc-tetris/console";
import { State } from "../contract";
import { Piece } from "../declared/pieces";
import { CELLS_PER_PIECE, SHAPES } from "../declared/tables";
import { noteLowestRow, restartLockDelay } from "../parts/lock-delay";
import { report } from "../report";
import { board, FLOOR, ROW } from "./board";
import { game } from "./game";
import { rules } from "./rules";

/** Add each of these to the place of the piece's box, to get the places of its cells. */
export function shapeOf(piece: Piece, rotation: i32): Bytes {
  return changetype<Bytes>(SHAPES + ((piece - Piece.I) * 4 + rotation) * CELLS_PER_PIECE);
}

export function fits(place: i32, rotation: i32): bool {
  const cells = shapeOf(game.piece, rotation);
  for (let index = 0; index < CELLS_PER_PIECE; index++) {
    if (board[place + cells[index]]) return false;
  }
  return true;
}

/** Writes the piece's cells into the board, or into a copy of it. */
export function stamp(target: Bytes, place: i32, rotation: i32, value: i32): void {
  const cells = shapeOf(game.piece, rotation);
  for (let index = 0; index < CELLS_PER_PIECE; index++) target[place + cells[index]] = value;
}

/** The piece can fall only as far as the cell with the least room under it. */
export function findLanding(): void {
  const cells = shapeOf(game.piece, game.rotation);
  let room = FLOOR;
  for (let index = 0; index < CELLS_PER_PIECE; index++) {
    const start = game.place + cells[index] + ROW;
    let below = start;
    while (!board[below]) below += ROW;
    room = min(room, below - start);
  }
  game.landing = game.place + room;
}

/** Puts a new piece into play, unless the place is blocked. */
export function tryEnter(piece: Piece, place: i32, rotation: i32): bool {
  game.piece = piece;
  if (!fits(place, rotation)) return false;
  game.state = State.Falling;
  game.rotation = rotation;
  game.sinceFallMs = 0;
  arrive(place);
  findLanding();
  return true;
}

/** Moves the piece by an offset and turns it by so many quarters, if it fits there. */
export function tryMove(offset: i32, quarters: i32): bool {
  const place = game.place + offset;
  const rotation = <u32>(game.rotation + quarters) % 4;
  if (!fits(place, rotation)) return false;
  if (rules.lockDelayMs) restartLockDelay();
  game.rotation = rotation;
  arrive(place);
  findLanding();
  game.turnedLast = i32(quarters != 0);
  report(quarters ? Report.Turn : Report.Move);
  return true;
}

/** Takes the piece down by at most so many rows, and gives how many. Gravity then waits afresh. */
export function descend(mostRows: i32): i32 {
  const rows = min((game.landing - game.place) / ROW, mostRows);
  if (rows) {
    game.sinceFallMs = 0;
    arrive(game.place + rows * ROW);
  }
  return rows;
}

function arrive(place: i32): void {
  game.place = place;
  game.turnedLast = 0;
  if (rules.lockDelayMs) noteLowestRow();
  report(Report.Redraw);
}
