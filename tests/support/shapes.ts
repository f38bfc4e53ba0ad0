// The shapes as the rules give them, so that no expectation rests on the cart's own table.
import type { ActivePiece } from "../../sim/tetris/result.ts";

const AT_ENTRY: Record<string, string[]> = {
  I: ["....", "####", "....", "...."],
  O: [".##", ".##", "..."],
  T: [".#.", "###", "..."],
  S: [".##", "##.", "..."],
  Z: ["##.", ".##", "..."],
  J: ["#..", "###", "..."],
  L: ["..#", "###", "..."],
};
export const LETTERS: string[] = Object.keys(AT_ENTRY);

/** The cells within the box, by row and then column. */
export function cellsOf(letter: string, rotation: number): [number, number][] {
  let box = AT_ENTRY[letter];
  for (let turns = letter === "O" ? 0 : rotation; turns > 0; turns--) {
    const upsideDown = box.toReversed();
    box = box.map((_, x) => upsideDown.map((row) => row[x]).join(""));
  }
  return box.flatMap((row, y) =>
    [...row].flatMap((cell, x): [number, number][] => (cell === "#" ? [[x, y]] : [])),
  );
}

/** Letter, rotation, and the box's x and y. */
export function positionOf({ piece, rotation, cells }: ActivePiece): string {
  const [x, y] = cellsOf(piece, rotation)[0];
  return `${piece} ${rotation} ${cells[0][0] - x} ${cells[0][1] - y}`;
}

/**
 * The 20 visible rows. A layer is either a row, of which the last lies on the floor, or a
 * position such as `T 0 3 0`, in lower case for a ghost.
 */
export function boardWith(...layers: string[]): string[] {
  const rows = layers.filter((layer) => !layer.includes(" "));
  const board = [...Array<string>(20 - rows.length).fill(".........."), ...rows].map((row) => [
    ...row,
  ]);
  for (const position of layers.filter((layer) => layer.includes(" "))) {
    const [letter, rotation, left, top] = position.split(" ");
    for (const [x, y] of cellsOf(letter.toUpperCase(), Number(rotation))) {
      if (Number(top) + y >= 0) board[Number(top) + y][Number(left) + x] = letter;
    }
  }
  return board.map((row) => row.join(""));
}

export function times(count: number, row: string): string[] {
  return Array<string>(count).fill(row);
}

/** A script's `row` lines. */
export function rows(...list: (string | string[])[]): string {
  return list
    .flat()
    .map((row) => `row ${row}`)
    .join("\n");
}
