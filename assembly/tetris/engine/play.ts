// One step of a running game, in the order of the rules: swap, turn, move, drop, gravity.
import { Input, PIN_MASK, Report } from "rdc-tetris/console";
import { GameReport, ROWS, Rule, Setting } from "../contract";
import { ANTICLOCKWISE, CLOCKWISE, directionOf, FLIP, HARD_DROP, input } from "../input/inputs";
import { findRebounds, isChord, LEFT, RIGHT, SWAP } from "../input/inputs";
import { chargeRepeat, sidewaysPush } from "../input/repeat";
import { report } from "../report";
import { settings } from "../settings";
import { MAX_HIDDEN_ROWS } from "./board";
import { Ending, game } from "./game";
import { clearAndDeal, endGame, lock, trySwap } from "./lifecycle";
import { rules } from "./modes";
import { descend, isGrounded, slide, tryMove, tryTurn } from "./piece";
import { payForDrop } from "./scoring";
import { HALF_TURN } from "./shapes";

const SIDEWAYS = LEFT | RIGHT;
const TURNS = ANTICLOCKWISE | CLOCKWISE | FLIP;
const ALL_THE_WAY = ROWS + MAX_HIDDEN_ROWS;

export function play(): void {
  if (game.countdownMs) {
    countDown();
    return;
  }
  if (game.waiting && !startsNow()) {
    steer();
    return;
  }
  advanceClocks();
  const pieceChanged = (input.held | input.tapped) != 0 && steer();
  if (!pieceChanged) {
    if (game.piece) applyGravity();
    else if (--game.flashMs <= 0) endFlash();
  }
  const goalMs = <i32>rules.goalSeconds * 1000;
  if (goalMs && game.playedMs >= goalMs && !game.ending) endGame(Ending.Won);
}

function countDown(): void {
  if (input.held & SIDEWAYS) chargeRepeat();
  if (--game.countdownMs % 1000 == 0) report(GameReport.Tick);
}

/** The input that starts a waiting game does nothing else. */
function startsNow(): bool {
  const starters = input.pressed & (Input.Button5 | Input.Soft | Input.Click | HARD_DROP);
  if (!starters) return false;
  input.pressed &= ~starters;
  input.valid &= ~starters;
  game.waiting = 0;
  report(Report.Resume);
  return true;
}

function advanceClocks(): void {
  game.playedMs++;
  if (game.piece) {
    game.sinceFallMs++;
    if (isGrounded() && rules.lockDelayMs) game.groundedMs++;
  }
  if (game.calloutMs && !--game.calloutMs) report(Report.Redraw);
  const showsClock = settings[Setting.Stats] | (rules.flags & Rule.Timed);
  if (showsClock && game.playedMs % 1000 == 0) report(Report.Redraw);
}

/** Carries out the player's inputs. True if they locked or swapped the piece, ending the step. */
function steer(): bool {
  // The timers of held inputs run on, whatever becomes of the piece.
  const push = input.held & SIDEWAYS ? sidewaysPush() : 0;
  if (input.pressed) {
    // Only risen garbage holds the next piece back with no flash, and no press is to fall in that gap.
    if (!(game.piece | game.fullRows)) clearAndDeal();
    if (game.ending) return true;
    notePresses();
  }

  if ((input.pressed & SWAP) | (input.becameLong & input.valid & Input.Button4)) {
    if (!game.piece) game.holdOnEntry = 1;
    else if (trySwap()) return true;
  }
  if (input.pressed & TURNS) steerTurn();
  if (!game.piece) return false;
  if (input.pressed & SIDEWAYS) steerShift(push);
  else if (push && rules.flags & Rule.Repeat) repeatShift(push);
  return steerDrop();
}

function notePresses(): void {
  if (!(rules.flags & Rule.Kicks)) input.pressed &= ~FLIP;
  if (input.pressed & Input.Soft) game.softDropDueMs = 0;
  findRebounds();
  const steering = input.pressed & (SIDEWAYS | TURNS);
  game.presses += popcnt(steering);
  if (steering & ~PIN_MASK) game.steeredDirectly = 1;
}

function steerTurn(): void {
  const takesBack = isChord(Input.Button2 | Input.Button3);
  let direction = takesBack ? 0 : directionOf(input.pressed, ANTICLOCKWISE, CLOCKWISE);
  if (input.pressed & FLIP) direction = HALF_TURN;
  if (!game.piece) {
    game.turnOnEntry = direction;
    return;
  }
  if (takesBack && input.lastTurn && tryMove(-input.lastKick, -input.lastTurn)) {
    game.turnedLast = 0;
  }
  turn(direction);
}

function turn(direction: i32): void {
  const from = game.place;
  input.lastTurn = direction && tryTurn(direction) ? direction : 0;
  input.lastKick = game.place - from;
}

function steerShift(direction: i32): void {
  const takesBack = isChord(Input.Button6 | Input.Button7);
  const shift = takesBack ? -input.lastShift : direction;
  const moved = shift != 0 && tryMove(shift, 0);
  input.lastShift = moved && !takesBack ? shift : 0;
}

function repeatShift(direction: i32): void {
  if (settings[Setting.RepeatRate]) tryMove(direction, 0);
  else slide(direction);
}

/** True if the drop locked the piece. */
function steerDrop(): bool {
  const hard =
    (input.pressed & HARD_DROP & ~input.rebounded) |
    (input.becameLong & input.valid & Input.Button5);
  if (hard && game.playedMs >= game.guardedUntilMs) {
    hardDrop();
    return true;
  }
  if (input.tapped & input.valid & ~input.rebounded & Input.Button5 && !dropSoftly(1)) {
    lock();
    return true;
  }
  if (input.held & input.valid & Input.Soft && --game.softDropDueMs <= 0) {
    game.softDropDueMs = settings[Setting.SoftDrop];
    dropSoftly(game.softDropDueMs ? 1 : ALL_THE_WAY);
  }
  return false;
}

export function hardDrop(): void {
  payForDrop(2 * descend(ALL_THE_WAY));
  report(Report.HardDrop);
  lock();
}

/** False if the piece is on the ground already. */
function dropSoftly(most: i32): bool {
  const rows = descend(most);
  if (!rows) return false;
  payForDrop(rows);
  game.softDropped = 1;
  return true;
}

function applyGravity(): void {
  let blocked = false;
  if (<u32>game.sinceFallMs >= game.fallEveryMs) {
    game.sinceFallMs = 0;
    blocked = !descend(1);
  }
  if (rules.lockDelayMs ? game.groundedMs >= <i32>rules.lockDelayMs && isGrounded() : blocked) {
    game.guardedUntilMs = game.playedMs + settings[Setting.DropGuard];
    lock();
  }
}

function endFlash(): void {
  clearAndDeal();
  if (game.piece && game.holdOnEntry) trySwap();
  if (game.piece) turn(game.turnOnEntry);
  game.holdOnEntry = game.turnOnEntry = 0;
}
