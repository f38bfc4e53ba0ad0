import { emptyGame, letterOf, putPiece } from "../../../tests/support/assembly/position";
import { COLUMNS, ROWS } from "../contract";
import { Mode } from "../declared/modes";
import { Piece } from "../declared/pieces";
import { board, placeOf } from "./board";
import { game } from "./game";
import { fits, stamp } from "./piece";
import { tryTurn } from "./rotate";

// Pairs of x and y, with y up, for the clockwise turn from each rotation.
// prettier-ignore
const JLSTZ_KICKS: i32[][] = [
  [0, 0,  -1, 0,  -1,  1,   0, -2,  -1, -2],
  [0, 0,   1, 0,   1, -1,   0,  2,   1,  2],
  [0, 0,   1, 0,   1,  1,   0, -2,   1, -2],
  [0, 0,  -1, 0,  -1, -1,   0,  2,  -1,  2],
];
// prettier-ignore
const I_KICKS: i32[][] = [
  [0, 0,  -2, 0,   1,  0,  -2, -1,   1,  2],
  [0, 0,  -1, 0,   2,  0,  -1,  2,   2, -1],
  [0, 0,   2, 0,  -1,  0,   2,  1,  -1, -2],
  [0, 0,   1, 0,  -2,  0,   1, -2,  -2,  1],
];
const CANDIDATES = 5;
const X = 3;
const Y = 8;

class Turn {
  constructor(
    public piece: Piece,
    public from: i32,
    public direction: i32,
  ) {}

  get to(): i32 {
    return (this.from + this.direction) & 3;
  }

  candidate(index: i32): i32 {
    const table = this.piece == Piece.I ? I_KICKS : JLSTZ_KICKS;
    const kicks = table[this.direction > 0 ? this.from : this.to];
    const sign = this.direction;
    return placeOf(X + sign * kicks[2 * index], Y - sign * kicks[2 * index + 1]);
  }

  /** Fills the board but for the piece and the candidates from `first` up to `end`. */
  carve(mode: Mode, first: i32, end: i32): void {
    emptyGame(mode);
    for (let y = 0; y < ROWS; y++) board.fill(placeOf(0, y), COLUMNS, Piece.X);
    game.piece = this.piece;
    game.rotation = this.to;
    for (let index = first; index < end; index++)
      stamp(board, this.candidate(index), game.rotation, Piece.None);
    game.rotation = this.from;
    stamp(board, placeOf(X, Y), game.rotation, Piece.None);
    putPiece(this.piece, this.from, X, Y);
  }

  /** Expects the turn to take the first candidate that fits, and says which that was. */
  take(): i32 {
    let index = 0;
    while (!fits(this.candidate(index), this.to)) index++;
    const name = `${letterOf(this.piece)} from ${this.from} to ${this.to}, candidate ${index}`;
    expect(tryTurn(this.direction)).toBeTruthy(name);
    expect(game.place).toBe(this.candidate(index), name);
    expect(game.rotation).toBe(this.to, name);
    return index;
  }
}

function expectEveryKick(pieces: Piece[], direction: i32): void {
  for (let from = 0; from < 4; from++) {
    for (let kick = 0; kick < CANDIDATES; kick++) {
      // A piece's own cells can make room for an earlier candidate, so not every shape gets there.
      let forced = false;
      for (let index = 0; index < pieces.length; index++) {
        const turn = new Turn(pieces[index], from, direction);
        turn.carve(Mode.Marathon, kick, kick + 1);
        if (turn.take() == kick) forced = true;
        turn.carve(Mode.Marathon, kick, CANDIDATES);
        turn.take();
      }
      expect(forced).toBeTruthy(`candidate ${kick} from rotation ${from} was reached`);
    }
  }
}

function expectRefusal(mode: Mode, openUpTo: i32): void {
  const turn = new Turn(Piece.I, 0, 1);
  turn.carve(mode, 1, openUpTo);
  expect(tryTurn(1)).toBeFalsy();
  expect(game.place).toBe(placeOf(X, Y));
  expect(game.rotation).toBe(0);
}

const JLSTZ: Piece[] = [Piece.J, Piece.L, Piece.S, Piece.T, Piece.Z];

describe("every kick, in its order", () => {
  it("J, L, S, T and Z, clockwise", () => expectEveryKick(JLSTZ, 1));
  it("J, L, S, T and Z, anticlockwise", () => expectEveryKick(JLSTZ, -1));
  it("I, clockwise", () => expectEveryKick([Piece.I], 1));
  it("I, anticlockwise", () => expectEveryKick([Piece.I], -1));
});

describe("a blocked turn", () => {
  it("is refused when no kick fits", () => expectRefusal(Mode.Marathon, 1));
  it("is refused in Classic", () => expectRefusal(Mode.Classic, CANDIDATES));
  it("is refused in Arcade", () => expectRefusal(Mode.Arcade, CANDIDATES));
  it("is refused in Five", () => expectRefusal(Mode.Five, CANDIDATES));

  it("kicks in Sprint and Ultra too", () => {
    for (let mode = <i32>Mode.Sprint; mode <= Mode.Ultra; mode++) {
      const turn = new Turn(Piece.I, 0, 1);
      turn.carve(mode, 4, CANDIDATES);
      expect(turn.take()).toBe(4);
    }
  });

  it("meets a wall above the top row", () => {
    emptyGame(Mode.Classic);
    putPiece(Piece.I, 0, 3, -1);
    expect(tryTurn(1)).toBeFalsy();
  });

  it("meets a wall above the hidden rows, and kicks away from it", () => {
    emptyGame(Mode.Marathon);
    putPiece(Piece.I, 0, 3, -3);
    expect(tryTurn(1)).toBeTruthy();
    expect(game.place).toBe(placeOf(1, -2));
  });
});
