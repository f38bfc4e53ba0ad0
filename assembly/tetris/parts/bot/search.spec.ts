// No game is set up here: the search needs none.
import { COLUMNS } from "../../contract";
import { Piece } from "../../declared/pieces";
import { beginSearch, think } from "./search";
import { clearStack, emptyStack, hasOverflowed, keepTrial, stack, STACK_ROWS } from "./stack";

/** The last row given is on the floor. */
function setStack(rows: string[]): void {
  emptyStack();
  for (let index = 0; index < rows.length; index++) {
    for (let x = 0; x < COLUMNS; x++) {
      if (rows[index].charAt(x) == "#") stack[STACK_ROWS - rows.length + index] |= 1 << x;
    }
  }
}

/** Plays the piece where the bot would, and gives the rows that it clears. */
function play(piece: Piece): i32 {
  beginSearch(piece);
  while (think());
  keepTrial();
  return clearStack();
}

function repeated(count: i32, row: string): string[] {
  return new Array<string>(count).fill(row);
}

describe("the search", () => {
  it("finds a well in every column", () => {
    for (let x = 0; x < COLUMNS; x++) {
      setStack(repeated(4, "#".repeat(x) + "." + "#".repeat(COLUMNS - 1 - x)));
      expect(play(Piece.I)).toBe(4);
      expect(stack[STACK_ROWS - 1]).toBe(0);
    }
  });

  it("keeps a well open for an I", () => {
    setStack(repeated(2, "#########."));
    expect(play(Piece.J)).toBe(0);
    expect(stack[STACK_ROWS - 3] >> (COLUMNS - 1)).toBe(0);
  });

  it("leaves the stack as it is while it thinks", () => {
    setStack(["###....###"]);
    beginSearch(Piece.T);
    while (think())
      expect(stack[STACK_ROWS - 1] | (stack[STACK_ROWS - 2] << 16)).toBe(0b1110000111);
  });

  it("ends on a stack with no room at all", () => {
    setStack(repeated(STACK_ROWS, "#.#.#.#.#."));
    expect(play(Piece.O)).toBe(0);
    expect(hasOverflowed()).toBeTruthy();
  });
});
