import { Piece } from "../declared/pieces";
import { CELLS_PER_PIECE } from "../declared/tables";
import { ROW } from "./board";
import { shapeOf } from "./piece";

/** The piece's box, with a space between its rows. */
function drawn(piece: Piece, rotation: i32, size: i32): string {
  const cells = shapeOf(piece, rotation);
  let text = "";
  let found = 0;
  for (let y = 0; y < size; y++) {
    for (let x = 0; x < size; x++) {
      const filled = found < CELLS_PER_PIECE && cells[found] == y * ROW + x;
      found += <i32>filled;
      text += filled ? "#" : ".";
    }
    text += " ";
  }
  return text.trimEnd();
}

function turnedClockwise(box: string): string {
  const rows = box.split(" ");
  let text = "";
  for (let x = 0; x < rows.length; x++) {
    for (let y = rows.length - 1; y >= 0; y--) text += rows[y].charAt(x);
    text += " ";
  }
  return text.trimEnd();
}

function expectToTurnInItsBox(piece: Piece, atEntry: string): void {
  let box = atEntry;
  for (let rotation = 0; rotation < 4; rotation++) {
    expect(drawn(piece, rotation, box.indexOf(" "))).toBe(box, `rotation ${rotation}`);
    box = turnedClockwise(box);
  }
}

describe("the SRS shapes, by row and then column", () => {
  it("I", () => expectToTurnInItsBox(Piece.I, ".... #### .... ...."));
  it("T", () => expectToTurnInItsBox(Piece.T, ".#. ### ..."));
  it("S", () => expectToTurnInItsBox(Piece.S, ".## ##. ..."));
  it("Z", () => expectToTurnInItsBox(Piece.Z, "##. .## ..."));
  it("J", () => expectToTurnInItsBox(Piece.J, "#.. ### ..."));
  it("L", () => expectToTurnInItsBox(Piece.L, "..# ### ..."));

  it("O stays on the top two rows, in columns 1 and 2", () => {
    for (let rotation = 0; rotation < 4; rotation++) {
      expect(drawn(Piece.O, rotation, 3)).toBe(".## .## ...");
    }
  });
});
