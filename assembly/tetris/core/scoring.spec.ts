import { emptyGame, putPiece, setRows } from "../../../tests/support/assembly/position";
import { Mode } from "../declared/modes";
import { Piece } from "../declared/pieces";
import { placeOf } from "./board";
import { game } from "./game";
import { descend, tryMove } from "./piece";
import { tryTurn } from "./rotate";
import { lock, spawn } from "./transitions";

/** Locks the piece in play, sits out any flash, and gives the points. */
function settle(): i32 {
  const before = game.score;
  lock();
  if (game.flashMs) spawn();
  return game.score - before;
}

/** An upright I fills that many rows. Something is always left over. */
function clear(rows: i32): i32 {
  const stack = ["X........."];
  for (let row = 0; row < 4; row++) stack.push(row < rows ? "XXXXXXXXX." : "XXXXXXXX..");
  setRows(stack);
  putPiece(Piece.I, 1, 7, 16);
  return settle();
}

/** A T turns to point right, in a box with four filled corners, and fills that many rows. */
function turnIn(rows: i32): void {
  const last = (row: i32, rows: i32): string => (row < rows ? "X" : ".");
  setRows([
    "X.........",
    "XXXX.XXXX" + last(0, rows),
    "XXXX..XXX" + last(1, rows),
    "XXXX.XXXX" + last(2, rows),
  ]);
  putPiece(Piece.T, 1, 3, 17);
  game.turnedLast = true;
}

function spin(rows: i32): i32 {
  turnIn(rows);
  return settle();
}

function expectPointsForRows(mode: Mode, level: i32, points: i32[]): void {
  for (let rows = 0; rows <= 4; rows++) {
    emptyGame(mode, level);
    expect(clear(rows)).toBe(points[rows], `${rows} rows`);
    expect(game.lines).toBe(rows);
  }
}

describe("points for 0 to 4 rows", () => {
  it("Classic", () => expectPointsForRows(Mode.Classic, 1, [0, 100, 200, 300, 400]));
  it("Marathon", () => expectPointsForRows(Mode.Marathon, 1, [0, 100, 300, 500, 800]));
  it("Sprint, level 2", () => expectPointsForRows(Mode.Sprint, 2, [0, 200, 600, 1000, 1600]));
  it("Ultra, level 7", () => expectPointsForRows(Mode.Ultra, 7, [0, 700, 2100, 3500, 5600]));
  it("Arcade, level 3", () => expectPointsForRows(Mode.Arcade, 3, [0, 300, 900, 1500, 2400]));
  it("Five", () => expectPointsForRows(Mode.Five, 1, [0, 10, 100, 150, 200]));

  it("stop at 9,999,999", () => {
    emptyGame(Mode.Classic);
    game.score = 9_999_950;
    clear(1);
    expect(game.score).toBe(9_999_999);
  });
});

describe("levels", () => {
  it("rise every ten rows, and a clear is paid at the level before it", () => {
    emptyGame(Mode.Arcade, 3);
    for (let row = 1; row <= 25; row++) {
      expect(clear(1)).toBe(100 * (3 + (row - 1) / 10), `row ${row}`);
      expect(game.level).toBe(3 + row / 10);
    }
  });

  it("stay at 1 in Classic and Five, whatever the starting level", () => {
    const modes = [Mode.Classic, Mode.Five];
    for (let index = 0; index < modes.length; index++) {
      emptyGame(modes[index], 5);
      for (let times = 0; times < 6; times++) clear(4);
      expect(game.level).toBe(1);
    }
  });
});

describe("bonuses", () => {
  beforeEach(() => emptyGame(Mode.Marathon, 2));

  it("a T-spin pays 400, 800, 1200 or 1600", () => {
    const points = [400, 800, 1200, 1600];
    for (let rows = 0; rows <= 3; rows++) {
      emptyGame(Mode.Marathon, 2);
      expect(spin(rows)).toBe(2 * points[rows]);
    }
  });

  it("a difficult clear after another pays half as much again, with any locks between", () => {
    expect(clear(4)).toBe(2 * 800);
    clear(0);
    expect(spin(1)).toBe(2 * 1200);
    expect(spin(0)).toBe(2 * 400);
    expect(clear(4)).toBe(2 * 1200);
  });

  it("an easy clear breaks the chain", () => {
    clear(4);
    clear(3);
    clear(0);
    expect(clear(4)).toBe(2 * 800);
  });

  it("a T-spin without rows starts no chain", () => {
    spin(0);
    expect(clear(4)).toBe(2 * 800);
  });

  it("the n-th piece in a row to clear adds 50 x (n - 1)", () => {
    for (let n = 1; n <= 6; n++) expect(clear(1)).toBe(2 * (100 + 50 * (n - 1)));
    clear(0);
    expect(clear(1)).toBe(2 * 100);
    spin(0);
    expect(clear(1)).toBe(2 * 100);
  });

  it("an empty board adds 3500, and only the base is multiplied by 1.5", () => {
    clear(4);
    setRows(["XXXXXXXXX.", "XXXXXXXXX.", "XXXXXXXXX.", "XXXXXXXXX."]);
    putPiece(Piece.I, 1, 7, 16);
    expect(settle()).toBe(2 * (1200 + 50 + 3500));
  });

  it("Arcade pays none of them", () => {
    emptyGame(Mode.Arcade);
    expect(spin(2)).toBe(300);
    expect(clear(4)).toBe(800);
    setRows(["XXXXXX...."]);
    putPiece(Piece.I, 0, 6, 18);
    expect(settle()).toBe(100);
  });
});

/** Turns a piece from pointing right to pointing down, in the box at (3, 17). */
function turnAmong(piece: Piece, top: string, bottom: string): void {
  setRows(["..." + top + "....", "..........", "..." + bottom + "...."]);
  putPiece(piece, 1, 3, 17);
  expect(tryTurn(1)).toBeTruthy();
}

describe("a T-spin", () => {
  beforeEach(() => emptyGame(Mode.Marathon));

  it("needs any three of the box's four corners", () => {
    const pairs = ["...", "X..", "..X", "X.X"];
    for (let corners = 0; corners < 16; corners++) {
      turnAmong(Piece.T, pairs[corners >> 2], pairs[corners & 3]);
      expect(settle()).toBe(popcnt(corners) >= 3 ? 400 : 0, `corners ${corners}`);
    }
  });

  it("counts a wall as two corners", () => {
    setRows(["..........", "..........", ".X........"]);
    putPiece(Piece.T, 0, 0, 17);
    expect(tryTurn(1)).toBeTruthy();
    expect(game.place).toBe(placeOf(-1, 17));
    expect(settle()).toBe(400);
  });

  it("is for a T alone", () => {
    turnAmong(Piece.L, "X..", "...");
    setRows(["...X.X....", "..........", ".....X...."]);
    expect(settle()).toBe(0);
  });

  it("survives a hard drop of no rows and a refused move", () => {
    turnAmong(Piece.T, "X..", "X.X");
    expect(tryMove(1, 0)).toBeFalsy();
    expect(descend(1)).toBe(0);
    expect(descend(20)).toBe(0);
    expect(settle()).toBe(400);
  });

  it("is lost by a move after the turn", () => {
    setRows(["...X......", ".........."]);
    putPiece(Piece.T, 0, 4, 18);
    game.turnedLast = true;
    expect(tryMove(-1, 0)).toBeTruthy();
    expect(settle()).toBe(0);
  });

  it("is lost by a fall after the turn", () => {
    setRows(["..........", "..........", ".X........"]);
    putPiece(Piece.T, 1, -1, 16);
    game.turnedLast = true;
    expect(descend(20)).toBe(1);
    expect(settle()).toBe(0);
  });
});
