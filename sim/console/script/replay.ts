/** From step `at` on, these Input bits are down. */
export interface InputChange {
  at: number;
  inputs: number;
}

export type Sticks = [x1: number, y1: number, x2: number, y2: number];

/** What reaches a cart between two steps: first the serial port's bytes, then the sticks. */
export interface Arrival {
  sticks?: Sticks;
  bytes?: number[];
}

/** It arrives just before step `at`. */
export interface ReplayEvent extends Arrival {
  at: number;
}

/** The score after step `at`, as this line of a capture gives it. */
export interface LoggedScore {
  line: number;
  at: number;
  score: number;
}

/** A whole game: what the cart starts from, and its inputs in steps 1 to `end`. */
export interface Replay {
  /** Empty for a cart that has stored nothing. */
  block: Uint8Array;
  /** For `start`; 0 by default. A cart whose block is a whole snapshot needs none. */
  seed?: number;
  /** The Input bits that were down at `start`; none by default. */
  held?: number;
  /** In order of time, at most one for a step. */
  changes: InputChange[];
  /** In order of time. */
  events?: ReplayEvent[];
  /** In order of time. Only a capture has them. */
  scores?: LoggedScore[];
  end: number;
}

/** A copy that ends at the given step, and stays so even if the replay grows. */
export function replayUpTo(replay: Replay, end: number): Replay {
  const upToEnd = <Timed extends { at: number }>(all: Timed[] = []): Timed[] =>
    all.filter(({ at }) => at <= end);
  const { changes, events, scores } = replay;
  return {
    ...replay,
    changes: upToEnd(changes),
    events: upToEnd(events),
    scores: upToEnd(scores),
    end,
  };
}

/** Where a board's cart stopped, as its log tells it. */
export interface LoggedTrap {
  line: number;
  step: number;
  /** That of the cart in the board's flash. */
  crc: number;
  /** In the packed code, innermost first. */
  addresses: number[];
  cause?: string;
}

/** A whole number is a bigint, and a float a number. */
export type Scalar = bigint | number | boolean | string | null;

export type Expected =
  | { kind: "score"; score: number }
  | { kind: "sent"; bytes: number[] }
  | { kind: "picture"; file: string }
  | { kind: "variable"; name: string; value: Scalar; within?: number };

/** What an `expect` line says must hold after step `at`. */
export type Expectation = Expected & { line: number; at: number };

/** A replay as it was read from a script or a capture. It is plain data. */
export interface Script extends Replay {
  /** In order of time. */
  expectations?: Expectation[];
  /** The line that first uses each input by its name, and each stick's axis. A board may lack them. */
  firstUses?: ReadonlyMap<string, number>;
  /** The score in a downloaded game's title. */
  statedScore?: number;
  /** It is a capture, and nothing in its text says that its end is missing. */
  looksComplete?: boolean;
  /** All of a capture's, in this game or another. */
  traps?: (LoggedTrap & { endsIt: boolean })[];
  /** The first of a capture's games that the watchdog ended. */
  hang?: { line: number; game: number; endsIt: boolean };
  /** What the user should know, though the replay can run. `notesAfter` has more, once it has. */
  notes: string[];
}
