// The two turns, like Tetris_Rotate in C: one for each press, and opposite presses cancel.
import { Input } from "rdc-tetris/console";
import { Rule } from "../declared/modes";
import { ANTICLOCKWISE, CLOCKWISE, directionOf, FLIP, input, isChord } from "../input/inputs";
import { HALF_TURN, tryKicks } from "../parts/kicks";
import { game } from "./game";
import { tryMove } from "./piece";
import { rules } from "./rules";

export const TURNS = ANTICLOCKWISE | CLOCKWISE | FLIP;
const BOTH_TURNS = Input.Button2 | Input.Button3;

export function rotate(): void {
  if (!(input.pressed & TURNS)) return;
  // Two fingers seldom land in the same millisecond, so the later one takes the first turn back.
  const takesBack = isChord(BOTH_TURNS) && input.lastTurn != 0;
  if (takesBack && tryMove(-input.lastKick, -input.lastTurn)) game.turnedLast = 0;
  turn(pressedTurn());
}

/** In quarter turns clockwise. */
export function pressedTurn(): i32 {
  if (input.pressed & FLIP) return HALF_TURN;
  return isChord(BOTH_TURNS) ? 0 : directionOf(input.pressed, ANTICLOCKWISE, CLOCKWISE);
}

export function turn(quarters: i32): void {
  const from = game.place;
  input.lastTurn = quarters && tryTurn(quarters) ? quarters : 0;
  input.lastKick = game.place - from;
}

export function tryTurn(quarters: i32): bool {
  return tryMove(0, quarters) || (rules.has(Rule.Kicks) && tryKicks(quarters));
}
