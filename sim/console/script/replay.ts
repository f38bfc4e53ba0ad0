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

/** A replay as it was read from a script or a capture. */
export interface Script extends Replay {
  /** The board has no pin for such an input. */
  firstDirectAction?: { line: number; name: string };
  /** The score that the board logged for the last step, if it did. */
  loggedScore?: number;
  /** What the user should know, though the replay can run. */
  notes: string[];
}
