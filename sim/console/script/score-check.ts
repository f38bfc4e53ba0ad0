// Holds a replay to every score that the board logged while the game was played.
import type { LoggedScore } from "./replay.ts";

export class ScoreCheck {
  /** The first difference, with its line. From there on, the replay is another game. */
  mismatch?: string;
  private next = 0;

  constructor(private readonly scores: readonly LoggedScore[] = []) {}

  /** The next step after which `compare` must be called. */
  get dueAt(): number {
    return this.mismatch ? Infinity : (this.scores[this.next]?.at ?? Infinity);
  }

  /** Takes the cart's score after the step that was due. */
  compare(replayed = 0): void {
    const { line, at, score } = this.scores[this.next++];
    if (score === replayed) return;
    this.mismatch =
      `line ${line}: the board logged a score of ${score} at step ${at}, but the replay gives ` +
      `${replayed}. The capture was damaged at or before this line, or the cart has changed since`;
  }
}
