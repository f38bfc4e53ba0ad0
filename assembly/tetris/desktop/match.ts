// A match as a desktop sees it, and the means to set two opponents against each other.
import { Report } from "rdc-tetris/console";
import { Notice, Side } from "../contract";
import { MAX_HIDDEN_ROWS } from "../core/board";
import { game } from "../core/game";
import { MATCH_RULES, Rule } from "../declared/modes";
import { Piece } from "../declared/pieces";
import { BUILT_RULES } from "../declared/tables";
import { addAttack, cancel, Garbage, incoming, oldestAttack, outgoing } from "../parts/attacks";
import { waitingRows } from "../parts/attacks";
import { plan } from "../parts/bot/search";
import { stack } from "../parts/bot/stack";
import { stepOpponent } from "../parts/opponent";
import { report } from "../report";

/** Without one, all of these give 0. */
const HAS_MATCHES = (BUILT_RULES & MATCH_RULES) != 0;
const HAS_OPPONENT = (BUILT_RULES & Rule.Opponent) != 0;

export function notice(): Notice {
  return game.notice;
}

export function isOtherCellFilled(x: i32, y: i32): bool {
  return HAS_MATCHES && ((stack[MAX_HIDDEN_ROWS + y] >> x) & 1) != 0;
}

export function opponentPiece(): Piece {
  return HAS_OPPONENT ? plan.piece : Piece.None;
}

function garbageFor(side: Side): Garbage {
  return side == Side.Player ? incoming : outgoing;
}

export function waitingFor(side: Side): i32 {
  return HAS_MATCHES ? waitingRows(garbageFor(side)) : 0;
}

export function attack(side: Side, rows: i32): void {
  if (HAS_MATCHES) addAttack(garbageFor(side), rows);
  report(Report.Redraw);
}

/** Removes the oldest attack that waits for the player, and gives its rows; 0 if there is none. */
export function takeAttack(): i32 {
  if (!HAS_MATCHES) return 0;
  const rows = oldestAttack(incoming);
  cancel(incoming, rows);
  return rows;
}

/** A millisecond in which the player's game stands still. False once the opponent has topped out. */
export function stepOpponentAlone(): bool {
  return HAS_OPPONENT && stepOpponent(game.level, false);
}
