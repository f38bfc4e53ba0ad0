// Asks for a button for each job in turn. The map changes only once all six are given.
import { BUTTON_COUNT, Bytes } from "rdc-tetris/console";
import { giveButton } from "../input/button-map";

export const REMAPPED_JOBS = 6;

/** Left, right, the two turns, drop and pause; the extra jobs get the two buttons left over. */
const JOBS_IN_ORDER = changetype<Bytes>(memory.data<u8>([5, 6, 1, 2, 4, 3, 0, 7]));

/** The buttons, in that order. Those from the row being asked for onwards are still free. */
export const answers = changetype<Bytes>(memory.data(BUTTON_COUNT));

export function beginRemap(): void {
  // The optimiser would turn an eight-byte copy into an i64, which the port refuses.
  for (let row = 0; row < BUTTON_COUNT; row++) answers[row] = JOBS_IN_ORDER[row];
}

/** False if an earlier answer has taken the button. */
export function tryAnswer(row: i32, button: i32): bool {
  for (let free = row; free < BUTTON_COUNT; free++) {
    if (answers[free] != button) continue;
    answers[free] = answers[row];
    answers[row] = button;
    return true;
  }
  return false;
}

export function applyRemap(): void {
  for (let row = 0; row < BUTTON_COUNT; row++) giveButton(JOBS_IN_ORDER[row], answers[row]);
}
