// Turns raw levels into presses, taps and long presses. From here on a button's bit stands for its
// job: Input.Button6 is whichever button the player has mapped to moving left.
import { BUTTON_COUNT, BUTTON_MASK, clearFields, debounce, DEBOUNCE_MS } from "rdc-tetris/console";
import { Input, PIN_MASK, Words } from "rdc-tetris/console";
import { Setting } from "../declared/settings";
import { settings } from "../settings";
import { buttonOf } from "./button-map";

const CHORD_MS = 30;
/** A worn switch can close again this long after it opened. */
const REBOUND_MS = 30;
const TIMED = Input.Button3 | Input.Button4 | Input.Button5;

export const LEFT = Input.Button6 | Input.Left;
export const RIGHT = Input.Button7 | Input.Right;
export const ANTICLOCKWISE = Input.Button2 | Input.Ccw;
export const CLOCKWISE = Input.Button3 | Input.Cw;
export const FLIP = Input.LimitRight | Input.Flip;
const SWAP = Input.Button1 | Input.LimitLeft | Input.Hold;
export const HARD_DROP = Input.Button8 | Input.Hard;

const DROP_BUTTONS = Input.Button5 | Input.Button8;
/** These have a job only with Setting.ExtraButtons. */
const EXTRAS = Input.Button1 | Input.Button8 | Input.LimitLeft | Input.LimitRight;

@unmanaged
class Inputs {
  /** Steps since power-up. Only differences are used, so it may wrap. */
  now: i32;

  // By physical button.
  debounced: i32;
  /** Down since before it mattered, and without effect until it is released. */
  ignored: i32;
  counted: i32;

  // By job.
  held: i32;
  /** Presses that may still end short or become long. */
  timing: i32;
  /** Gestures that began on this piece and in this state of the game. */
  valid: i32;
  /** The direction of the last sideways press, made in play or not; 0 for both at once. */
  laterDirection: i32;
  /** The drop button that was released last, and when. */
  releasedDrop: i32;
  releasedDropAt: i32;
  /** Presses that count only if they become long. */
  rebounded: i32;

  // By job, for this step only.
  pressed: i32;
  tapped: i32;
  becameLong: i32;

  // What the last move and turn did, for an opposite press to take back.
  lastShift: i32;
  lastTurn: i32;
  lastKick: i32;

  /** This step's presses belong to the present piece and state. */
  @inline
  beginGestures(): void {
    this.valid |= this.pressed;
  }

  /** It has just gone down. */
  @inline
  isPress(anyOf: i32): bool {
    return (this.pressed & anyOf & ~this.rebounded) != 0;
  }

  @inline
  isHeld(anyOf: i32): bool {
    return (this.held & anyOf & this.valid) != 0;
  }

  /** It has just been released, after a short press. */
  @inline
  isShort(button: Input): bool {
    return (this.tapped & button & this.valid & ~this.rebounded) != 0;
  }

  /** It has just become a long press. */
  @inline
  isLong(button: Input): bool {
    return (this.becameLong & button & this.valid) != 0;
  }
}

export const input = changetype<Inputs>(memory.data(offsetof<Inputs>(), 4));
/** The buttons' last edges, and then those of the two limit switches. */
const EDGE_SLOTS = popcnt(PIN_MASK);
const edgeAt = changetype<Words>(memory.data(EDGE_SLOTS * 4, 4));

export function resetInputs(levels: i32): void {
  clearFields(input);
  edgeAt.clear(0, EDGE_SLOTS);
  input.now = DEBOUNCE_MS;
  input.debounced = input.ignored = levels;
}

export function ignoreHeldInputs(): void {
  input.ignored = input.debounced;
  input.held = input.timing = input.releasedDrop = input.rebounded = 0;
  voidGestures();
}

export function voidGestures(): void {
  input.valid = input.lastShift = input.lastTurn = 0;
}

export function readLevels(levels: i32): void {
  input.now++;
  input.pressed = input.tapped = input.becameLong = 0;
  if (levels != input.debounced) takeEdges(levels);
  input.counted = input.debounced & ~input.ignored;
}

function takeEdges(levels: i32): void {
  const debounced = debounce(levels, input.debounced, PIN_MASK, edgeAt, input.now);
  input.debounced = debounced;
  input.ignored &= debounced;

  const counted = debounced & ~input.ignored;
  let held = counted & ~BUTTON_MASK;
  for (let job = 0; job < BUTTON_COUNT; job++) held |= ((counted >> buttonOf(job)) & 1) << job;
  if (!settings[Setting.ExtraButtons]) held &= ~EXTRAS;
  const releasedDrop = input.held & ~held & DROP_BUTTONS;
  if (releasedDrop) {
    input.releasedDrop = releasedDrop;
    input.releasedDropAt = input.now;
  }
  input.pressed = held & ~input.held;
  input.tapped = input.timing & ~held;
  input.timing = (input.timing & held) | (input.pressed & TIMED);
  input.held = held;
  if (input.pressed & (LEFT | RIGHT))
    input.laterDirection = directionOf(input.pressed, LEFT, RIGHT);
}

/** For how long the button of a job, given as its bit, has been down. */
function heldMs(job: i32): i32 {
  return input.now - edgeAt[buttonOf(ctz(job))];
}

export function findLongPresses(longMs: i32): void {
  for (let jobs = input.timing; jobs; jobs &= jobs - 1) {
    const lowest = jobs & -jobs;
    if (heldMs(lowest) >= longMs) input.becameLong |= lowest;
  }
  input.timing &= ~input.becameLong;
}

/** Notes which of this step's presses are a drop button closing again just after it opened. */
export function findRebounds(): void {
  input.rebounded &= ~input.pressed;
  const isSoon = <u32>(input.now - input.releasedDropAt) <= <u32>REBOUND_MS;
  if (isSoon && settings[Setting.DropGuard]) input.rebounded |= input.pressed & input.releasedDrop;
}

/** Asks to replace the piece, or to hold it. */
export function isSwapPressed(): bool {
  return input.isLong(Input.Button4) || (input.pressed & SWAP) != 0;
}

/** -1, 0 or 1: opposite inputs cancel. */
export function directionOf(bits: i32, negative: i32, positive: i32): i32 {
  return i32((bits & positive) != 0) - i32((bits & negative) != 0);
}

/** One of two opposite buttons was pressed now, just after the other, which is still down. */
export function isChord(pair: i32): bool {
  const first = input.held & ~input.pressed & pair;
  return (input.pressed & pair) != 0 && first != 0 && heldMs(first) <= CHORD_MS;
}
