/** From step `at` on, these Input bits are down. */
export interface InputChange {
  at: number;
  inputs: number;
}

/** A whole game: the cart's block to start from, and its inputs in steps 1 to `end`. */
export interface Replay {
  block: Uint8Array;
  /** In order of time, at most one for a step. */
  changes: InputChange[];
  end: number;
}
