// The pieces. Each is named by one capital letter, which scripts use too. Saves know a piece by its
// number, so add new ones at the end. To play without one, see `pieces` in modes.ts.
import { Colour } from "rdc-tetris/console";
import { AnyColour, Table } from "./table";

export class PieceDeclaration {
  /** One of the console's colours, or a new one like "#ff69b4". */
  colour: AnyColour = Colour.White;
  /** The piece as it enters, with a # for each of up to five cells. Its turns follow from this. */
  picture: string[] = [];
}

export const PIECE_TABLE = new Table(new PieceDeclaration());

// prettier-ignore
export enum Piece {
  /** An empty cell. */
  None = PIECE_TABLE.add({ colour: Colour.Empty }),
  I = PIECE_TABLE.add({ colour: Colour.Cyan, picture: [
    "####",
  ] }),
  O = PIECE_TABLE.add({ colour: Colour.Yellow, picture: [
    "##",
    "##",
  ] }),
  T = PIECE_TABLE.add({ colour: Colour.Purple, picture: [
    ".#.",
    "###",
  ] }),
  S = PIECE_TABLE.add({ colour: Colour.Green, picture: [
    ".##",
    "##.",
  ] }),
  Z = PIECE_TABLE.add({ colour: Colour.Red, picture: [
    "##.",
    ".##",
  ] }),
  J = PIECE_TABLE.add({ colour: Colour.Blue, picture: [
    "#..",
    "###",
  ] }),
  L = PIECE_TABLE.add({ colour: Colour.Orange, picture: [
    "..#",
    "###",
  ] }),
  /** A filled cell of no piece, such as garbage. */
  X = PIECE_TABLE.add({ colour: Colour.Grey }),
}
