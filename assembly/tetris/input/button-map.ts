// Which button, counted from 0, does each job. A job is numbered like the button that does it by
// default. The map is always a permutation, so every job has a button of its own.
import { BUTTON_COUNT, BUTTON_MASK } from "rdc-tetris/console";

const DIGIT_BITS = 3;
export const BUTTON_MAP_BITS = BUTTON_COUNT * DIGIT_BITS;

@unmanaged
class ButtonMap {
  /** An octal digit for each job, with job 0's last. */
  digits: i32;
}
export const buttonMap = changetype<ButtonMap>(memory.data(offsetof<ButtonMap>(), 4));

export function resetButtonMap(): void {
  buttonMap.digits = 0o76543210;
}

export function buttonOf(job: i32): i32 {
  return (buttonMap.digits >> (job * DIGIT_BITS)) & (BUTTON_COUNT - 1);
}

export function giveButton(job: i32, button: i32): void {
  buttonMap.digits ^= (buttonOf(job) ^ button) << (job * DIGIT_BITS);
}

/** Digits that leave a job without a button of its own give the usual map. */
export function loadButtonMap(digits: i32): void {
  buttonMap.digits = digits;
  let taken = 0;
  for (let job = 0; job < BUTTON_COUNT; job++) taken |= 1 << buttonOf(job);
  if (taken != BUTTON_MASK) resetButtonMap();
}
