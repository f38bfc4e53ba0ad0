// One step of a running game, in the order of the rules: swap, turn, move, drop, gravity.
import { Input, Report } from "../../console/contract";
import { Setting } from "../contract";
import { ANTICLOCKWISE, CLOCKWISE, directionOf, input, isChord } from "../input/inputs";
import { LEFT, RIGHT } from "../input/inputs";
import { sidewaysPush } from "../input/repeat";
import { report } from "../report";
import { settings } from "../settings";
import { Ending, game } from "./game";
import { clearAndDeal, endGame, lock, trySwap } from "./lifecycle";
import { rules } from "./modes";
import { dropToGround, isGrounded, tryDescend, tryMove, tryTurn } from "./piece";
import { payForDrop } from "./scoring";

const SOFT_DROP_EVERY_MS = 33;

@unmanaged
class SoftDrop {
  dueInMs: i32;
}
const softDrop = changetype<SoftDrop>(memory.data(offsetof<SoftDrop>(), 4));

export function play(): void {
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

/** The input that starts a waiting game does nothing else. */
function startsNow(): bool {
  const starters = input.pressed & (Input.Button5 | Input.Soft | Input.Click | hardDropInputs());
  if (!starters) return false;
  input.pressed &= ~starters;
  input.valid &= ~starters;
  game.waiting = false;
  report(Report.Resume);
  return true;
}

function advanceClocks(): void {
  game.playedMs++;
  if (game.piece) {
    game.sinceFallMs++;
    if (rules.lockDelayMs && isGrounded()) game.groundedMs++;
  }
  if (game.calloutMs && !--game.calloutMs) report(Report.Redraw);
  if (settings[Setting.Stats] && game.playedMs % 1000 == 0) report(Report.Redraw);
}

/** Carries out the player's inputs. True if they locked or swapped the piece, ending the step. */
function steer(): bool {
  // The timers of held inputs run on, whatever becomes of the piece.
  const push = input.held & (LEFT | RIGHT) ? sidewaysPush() : 0;
  if (input.pressed & Input.Soft) softDrop.dueInMs = 0;

  const swapInputs = settings[Setting.ExtraButtons] ? Input.Hold | Input.Button1 : Input.Hold;
  if ((input.pressed & swapInputs) | (input.becameLong & input.valid & Input.Button4)) {
    if (!game.piece) game.holdOnEntry = true;
    else if (trySwap()) return true;
  }
  if (input.pressed & (ANTICLOCKWISE | CLOCKWISE)) steerTurn();
  if (!game.piece) return false;
  if (input.pressed & (LEFT | RIGHT)) steerShift(push);
  else if (push) tryMove(push, 0);
  return steerDrop();
}

function steerTurn(): void {
  const takesBack = isChord(Input.Button2 | Input.Button3);
  const direction = takesBack ? 0 : directionOf(input.pressed, ANTICLOCKWISE, CLOCKWISE);
  if (!game.piece) {
    game.turnOnEntry = direction;
    return;
  }
  if (takesBack && input.lastTurn && tryMove(-input.lastKick, -input.lastTurn)) {
    game.turnedLast = false;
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

function hardDropInputs(): i32 {
  return settings[Setting.ExtraButtons] ? Input.Hard | Input.Button8 : Input.Hard;
}

/** True if the drop locked the piece. */
function steerDrop(): bool {
  if ((input.pressed & hardDropInputs()) | (input.becameLong & input.valid & Input.Button5)) {
    payForDrop(2 * dropToGround());
    report(Report.HardDrop);
    lock();
    return true;
  }
  if (input.tapped & input.valid & Input.Button5) {
    if (!tryDescend()) {
      lock();
      return true;
    }
    payForDrop(1);
  }
  if (input.held & input.valid & Input.Soft && --softDrop.dueInMs <= 0) {
    softDrop.dueInMs = SOFT_DROP_EVERY_MS;
    if (tryDescend()) payForDrop(1);
  }
  return false;
}

function applyGravity(): void {
  let blocked = false;
  if (game.sinceFallMs >= game.fallEveryMs) {
    game.sinceFallMs = 0;
    blocked = !tryDescend();
  }
  if (rules.lockDelayMs ? game.groundedMs >= <i32>rules.lockDelayMs && isGrounded() : blocked) {
    lock();
  }
}

function endFlash(): void {
  clearAndDeal(true);
  if (game.piece && game.holdOnEntry) trySwap();
  if (game.piece) turn(game.turnOnEntry);
  game.holdOnEntry = false;
  game.turnOnEntry = 0;
}
