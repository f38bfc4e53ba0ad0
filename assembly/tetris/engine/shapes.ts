import { Bytes, Shorts } from "rdc-tetris/console";
import { Piece } from "../contract";
import { ROW } from "./board";

export const CELLS_PER_PIECE = 4;
export const HALF_TURN = 2;
const KICKS_PER_TURN = 4;
const KICKS_PER_HALF_TURN = 5;

// The cells of each rotation within its box, as 0xYX. With ROW at 16, that is a place's offset.
// prettier-ignore
const SHAPES = memory.data<u8>([
  0x10, 0x11, 0x12, 0x13,  0x02, 0x12, 0x22, 0x32,  0x20, 0x21, 0x22, 0x23,  0x01, 0x11, 0x21, 0x31, // I
  0x01, 0x02, 0x11, 0x12,  0x01, 0x02, 0x11, 0x12,  0x01, 0x02, 0x11, 0x12,  0x01, 0x02, 0x11, 0x12, // O
  0x01, 0x10, 0x11, 0x12,  0x01, 0x11, 0x12, 0x21,  0x10, 0x11, 0x12, 0x21,  0x01, 0x10, 0x11, 0x21, // T
  0x01, 0x02, 0x10, 0x11,  0x01, 0x11, 0x12, 0x22,  0x11, 0x12, 0x20, 0x21,  0x00, 0x10, 0x11, 0x21, // S
  0x00, 0x01, 0x11, 0x12,  0x02, 0x11, 0x12, 0x21,  0x10, 0x11, 0x21, 0x22,  0x01, 0x10, 0x11, 0x20, // Z
  0x00, 0x10, 0x11, 0x12,  0x01, 0x02, 0x11, 0x21,  0x10, 0x11, 0x12, 0x22,  0x01, 0x11, 0x20, 0x21, // J
  0x02, 0x10, 0x11, 0x12,  0x01, 0x11, 0x21, 0x22,  0x10, 0x11, 0x12, 0x20,  0x00, 0x01, 0x11, 0x21, // L
]);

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

/** The four cells' offsets from the box's place, by row and then column. */
export function shapeOf(piece: Piece, rotation: i32): Bytes {
  return changetype<Bytes>(SHAPES + ((piece - Piece.I) * 4 + rotation) * CELLS_PER_PIECE);
}

export function kickCount(piece: Piece, direction: i32): i32 {
  if (direction != HALF_TURN) return KICKS_PER_TURN;
  return piece == Piece.I ? 1 : KICKS_PER_HALF_TURN;
}

export function kickOffset(piece: Piece, rotation: i32, direction: i32, attempt: i32): i32 {
  if (direction == HALF_TURN) return HALF_TURN_KICKS[rotation * KICKS_PER_HALF_TURN + attempt];
  // An anticlockwise turn undoes a clockwise one, so it takes that turn's kicks, negated.
  const clockwiseFrom = direction > 0 ? rotation : (rotation - 1) & 3;
  const list = piece == Piece.I ? 4 + clockwiseFrom : clockwiseFrom;
  return KICKS[list * KICKS_PER_TURN + attempt] * direction;
}
