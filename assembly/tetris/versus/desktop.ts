// A match as a desktop sees it, and the means to set two opponents against each other.
import { Report } from "rdc-tetris/console";
import { plan } from "../bot/search";
import { stack } from "../bot/stack";
import { Notice, Piece, Side } from "../contract";
import { addAttack, cancel, Garbage, incoming, oldestAttack } from "../engine/attacks";
import { outgoing, waitingRows } from "../engine/attacks";
import { MAX_HIDDEN_ROWS } from "../engine/board";
import { game } from "../engine/game";
import { report } from "../report";
import { stepOpponent } from "./opponent";

export function notice(): Notice {
  return game.notice;
}

export function isOtherCellFilled(x: i32, y: i32): bool {
  return ((stack[MAX_HIDDEN_ROWS + y] >> x) & 1) != 0;
}

export function opponentPiece(): Piece {
  return plan.piece;
}

function garbageFor(side: Side): Garbage {
  return side == Side.Player ? incoming : outgoing;
}

export function waitingFor(side: Side): i32 {
  return waitingRows(garbageFor(side));
}

export function attack(side: Side, rows: i32): void {
  addAttack(garbageFor(side), rows);
  report(Report.Redraw);
}

/** Removes the oldest attack that waits for the player, and gives its rows; 0 if there is none. */
export function takeAttack(): i32 {
  const rows = oldestAttack(incoming);
  cancel(incoming, rows);
  return rows;
}

/** A millisecond in which the player's game stands still. False once the opponent has topped out. */
export function stepOpponentAlone(): bool {
  return stepOpponent(game.level, false);
}
