// Checks declared/pieces.ts, and works out each piece's rotations from its picture.
import { Colour, MAX_COLOURS } from "../../../assembly/console/contract.ts";
import { refuse } from "../../../compiler/problems.ts";
import { RELEASED_PIECES } from "../released.ts";
import { type Declaration, shown } from "./declaration.ts";
import type { DeclaredFile } from "./read.ts";
import { declarationsOf } from "./rows.ts";

const MAX_CELLS = 5;
/** A save has four bits for a piece's number. */
const MAX_PIECES = 16;
/** The shapes that the bot, finesse, T-spins and fumen were made for, with / between rows. */
const STANDARD: Record<string, string> = {
  ...{ I: "####", O: "##/##", T: ".#./###" },
  ...{ S: ".##/##.", Z: "##./.##", J: "#../###", L: "..#/###" },
};

export type Cell = [x: number, y: number];

export interface CheckedPiece {
  letter: string;
  colour: number;
  /** For each quarter turn clockwise, its cells in its box, by row and then column. */
  rotations: Cell[][];
  isStandard: boolean;
}

/** A new colour is added to the palette. */
export function checkPieces(file: DeclaredFile, palette: number[]): CheckedPiece[] {
  return declarationsOf(file, "Piece", RELEASED_PIECES, MAX_PIECES).map((piece) => {
    const { name, place } = piece;
    const colour = colourOf(piece, palette);
    if (name === "None" || name === "X") {
      if (piece.own.has("picture"))
        piece.refuse(["picture"], `${name} is no piece, so it has no picture.`);
      return { letter: name === "X" ? name : ".", colour, rotations: [], isStandard: true };
    }
    if (name.length > 1) refuse(place, `a piece's name is one capital letter, such as ${name[0]}.`);
    const rotations = rotationsOf(cellsOf(piece));
    const standard = STANDARD[name] && rotationsOf(cellsIn(STANDARD[name].split("/")));
    return { letter: name, colour, rotations, isStandard: `${rotations}` === `${standard}` };
  });
}

function colourOf(piece: Declaration, palette: number[]): number {
  const { value, place } = piece.given("colour");
  if (typeof value === "number") {
    const isBlank = value === Colour.Empty || value === Colour.Background;
    if (isBlank && piece.number) refuse(place, "nobody could see a piece of that colour.");
    return piece.whole("colour", 0, palette.length - 1);
  }
  if (typeof value !== "string" || !/^#[0-9a-f]{6}$/i.test(value)) {
    refuse(place, `colour must be like Colour.Red or like "#ff69b4", but is ${shown(value)}.`);
  }
  const rgb = parseInt(value.slice(1), 16);
  if (palette.includes(rgb)) return palette.indexOf(rgb);
  if (palette.length >= MAX_COLOURS)
    refuse(place, `the palette is full, at ${MAX_COLOURS} colours.`);
  return palette.push(rgb) - 1;
}

function cellsIn(rows: string[]): Cell[] {
  return rows.flatMap((row, y) =>
    [...row].flatMap((it, x): Cell[] => (it === "#" ? [[x, y]] : [])),
  );
}

function cellsOf(piece: Declaration): Cell[] {
  const rows = piece.list("picture").map(({ value, place }) => {
    if (typeof value === "string" && /^[#. ]*$/.test(value)) return value;
    return refuse(
      place,
      `draw a row with # for a cell and . for a gap, but this is ${shown(value)}.`,
    );
  });
  const cells = cellsIn(rows);
  if (!cells.length || cells.length > MAX_CELLS) {
    piece.refuse(["picture"], `a piece has 1 to ${MAX_CELLS} cells, and this has ${cells.length}.`);
  }
  const { width, height } = extentOf(cells);
  if (Math.max(width, height) > MAX_CELLS) {
    piece.refuse(["picture"], `a piece is at most ${MAX_CELLS} cells wide and high.`);
  }
  return cells;
}

export function extentOf(cells: Cell[]): Record<"left" | "top" | "width" | "height", number> {
  const [xs, ys] = [cells.map(([x]) => x), cells.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, width: Math.max(...xs) - left + 1, height: Math.max(...ys) - top + 1 };
}

/** A piece turns within the smallest square around it. That gives the usual seven their SRS turns. */
function rotationsOf(picture: Cell[]): Cell[][] {
  const { left, top, width, height } = extentOf(picture);
  const side = Math.max(width, height);
  const [padX, padY] = [(side - width) >> 1, (side - height) >> 1];
  const turns = [picture.map(([x, y]): Cell => [x - left + padX, y - top + padY])];
  while (turns.length < 4) turns.push(turns.at(-1)!.map(([x, y]) => [side - 1 - y, x]));
  // All boxes enter in the same column, so a small piece stands further in to be in the middle.
  const indent = side <= 2 ? 1 : 0;
  return turns.map((cells) =>
    cells.map(([x, y]): Cell => [x + indent, y]).sort((a, b) => a[1] - b[1] || a[0] - b[0]),
  );
}
