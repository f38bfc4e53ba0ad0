// A blocked turn tries a few places nearby. I has a list of its own, and every other piece, a new
// one too, uses that of T.
import { Shorts } from "rdc-tetris/console";
import { ROW } from "../core/board";
import { game } from "../core/game";
import { tryMove } from "../core/piece";
import { Piece } from "../declared/pieces";
import { isGrounded } from "./lock-delay";

export const HALF_TURN = 2;
const KICKS_PER_TURN = 4;
const KICKS_PER_HALF_TURN = 5;
/** The lock delay stands still in the air, so without a limit kicks could keep a piece up for ever. */
const MAX_AIR_LIFTS = 15;

// The SRS kicks for clockwise turns, as they are published: x to the right, plus y times UP.
const UP = <i16>-ROW;
// prettier-ignore
const KICKS = changetype<Shorts>(memory.data<i16>([
  -1,  -1 + UP,   0 - 2 * UP,  -1 - 2 * UP, // J, L, S, T and Z: 0 to R
  +1,  +1 - UP,   0 + 2 * UP,  +1 + 2 * UP, // R to 2
  +1,  +1 + UP,   0 - 2 * UP,  +1 - 2 * UP, // 2 to L
  -1,  -1 - UP,   0 + 2 * UP,  -1 + 2 * UP, // L to 0
  -2,  +1,       -2 - UP,      +1 + 2 * UP, // I: 0 to R
  -1,  +2,       -1 + 2 * UP,  +2 - UP,     // R to 2
  +2,  -1,       +2 + UP,      -1 - 2 * UP, // 2 to L
  +1,  -2,       +1 - 2 * UP,  -2 + UP,     // L to 0
]));

// prettier-ignore
const HALF_TURN_KICKS = changetype<Shorts>(memory.data<i16>([
  UP,  +1 + UP,      -1 + UP,  +1,      -1, // 0 to 2
  +1,  +1 + 2 * UP,  +1 + UP,  2 * UP,  UP, // R to L
  -UP, -1 - UP,      +1 - UP,  -1,      +1, // 2 to 0
  -1,  -1 + 2 * UP,  -1 + UP,  2 * UP,  UP, // L to R
]));

/** `quarters` is -1, 1 or HALF_TURN. */
export function tryKicks(quarters: i32): bool {
  for (let attempt = 0; attempt < kickCount(game.piece, quarters); attempt++) {
    const offset = kickOffset(game.piece, game.rotation, quarters, attempt);
    const lift = i32(offset < -ROW / 2 && !isGrounded());
    if (game.airLifts + lift > MAX_AIR_LIFTS || !tryMove(offset, quarters)) continue;
    game.airLifts += lift;
    return true;
  }
  return false;
}

function kickCount(piece: Piece, quarters: i32): i32 {
  if (quarters != HALF_TURN) return KICKS_PER_TURN;
  return piece == Piece.I ? 1 : KICKS_PER_HALF_TURN;
}

function kickOffset(piece: Piece, rotation: i32, quarters: i32, attempt: i32): i32 {
  if (quarters == HALF_TURN) return HALF_TURN_KICKS[rotation * KICKS_PER_HALF_TURN + attempt];
  // An anticlockwise turn undoes a clockwise one, so it takes that turn's kicks, negated.
  const clockwiseFrom = quarters > 0 ? rotation : (rotation - 1) & 3;
  const list = piece == Piece.I ? 4 + clockwiseFrom : clockwiseFrom;
  return KICKS[list * KICKS_PER_TURN + attempt] * quarters;
}
