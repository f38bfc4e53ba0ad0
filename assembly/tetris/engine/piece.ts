// How the piece in play moves. Nothing here locks it.
import { Bytes, Report } from "rdc-tetris/console";
import { Piece, Rule } from "../contract";
import { report } from "../report";
import { board, ROW } from "./board";
import { game } from "./game";
import { rules } from "./modes";
import { CELLS_PER_PIECE, kickCount, kickOffset, shapeOf } from "./shapes";

const MAX_LOCK_RESTARTS = 15;
/** The lock delay stands still in the air, so without a limit kicks could keep a piece up for ever. */
const MAX_AIR_LIFTS = 15;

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

export function findLanding(): void {
  const cells = shapeOf(game.piece, game.rotation);
  const first = cells[0];
  const second = cells[1];
  const third = cells[2];
  const fourth = cells[3];
  let below = game.place;
  // The longest loop between a press and its picture, so it does without a call to `fits`.
  do below += ROW;
  while (
    !(board[below + first] | board[below + second] | board[below + third] | board[below + fourth])
  );
  game.landing = below - ROW;
}

/** A box may stick out two columns to the left. */
export function boxColumn(): i32 {
  return ((game.place + 2) & (ROW - 1)) - 2;
}

/** With no ghost to show, one row is enough to tell whether the piece is on the ground. */
function lookBelow(): void {
  if (rules.flags & Rule.Ghost) findLanding();
  else game.landing = fits(game.place + ROW, game.rotation) ? game.place + ROW : game.place;
}

export function isGrounded(): bool {
  return game.place == game.landing;
}

/** Puts a new piece into play, unless the place is blocked. */
export function tryEnter(piece: Piece, place: i32, rotation: i32): bool {
  game.piece = piece;
  if (!fits(place, rotation)) return false;
  game.rotation = rotation;
  game.sinceFallMs = 0;
  game.lockRestarts = 0;
  game.airLifts = 0;
  game.lowestRow = 0;
  game.advisedMs = 0;
  arrive(place);
  lookBelow();
  return true;
}

function arrive(place: i32): void {
  game.place = place;
  game.turnedLast = 0;
  // A box may stick out two columns to the left, and is still in the same row.
  const row = (place + 2) / ROW;
  if (row > game.lowestRow) {
    game.lowestRow = row;
    game.groundedMs = 0;
  }
  report(Report.Redraw);
}

/** Moves the box by an offset and turns it by a direction, if the piece fits there. */
export function tryMove(offset: i32, direction: i32): bool {
  const place = game.place + offset;
  const rotation = (game.rotation + direction) & 3;
  if (!fits(place, rotation)) return false;
  if (isGrounded() && game.lockRestarts < MAX_LOCK_RESTARTS) {
    game.lockRestarts++;
    game.groundedMs = 0;
  }
  game.rotation = rotation;
  arrive(place);
  lookBelow();
  game.turnedLast = <i32>(direction != 0);
  report(direction ? Report.Turn : Report.Move);
  return true;
}

/** As far as the piece can go, in one move. */
export function slide(direction: i32): void {
  let offset = 0;
  while (fits(game.place + offset + direction, game.rotation)) offset += direction;
  if (offset) tryMove(offset, 0);
}

/** The direction is -1, 1 or HALF_TURN. */
export function tryTurn(direction: i32): bool {
  if (tryMove(0, direction)) return true;
  if (!(rules.flags & Rule.Kicks)) return false;
  for (let attempt = 0; attempt < kickCount(game.piece, direction); attempt++) {
    const offset = kickOffset(game.piece, game.rotation, direction, attempt);
    const lift = <i32>(offset < -ROW / 2 && !isGrounded());
    if (game.airLifts + lift > MAX_AIR_LIFTS || !tryMove(offset, direction)) continue;
    game.airLifts += lift;
    return true;
  }
  return false;
}

/** Takes the piece down by at most so many rows, and gives how many. That restarts gravity's timer. */
export function descend(most: i32): i32 {
  const seesLanding = rules.flags & Rule.Ghost;
  if (most > 1 && !seesLanding) findLanding();
  const rows = min((game.landing - game.place) / ROW, most);
  if (rows) {
    game.sinceFallMs = 0;
    arrive(game.place + rows * ROW);
    if (!seesLanding) lookBelow();
  }
  return rows;
}
