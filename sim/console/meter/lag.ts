/** A step that begins so late is felt by a player, and by a robot that waits for a message. */
export const BEHIND_MS = 50;

/** The steps during which the chip first fell behind. */
export interface Lag {
  firstStep: number;
  lastStep: number;
  /** How late it was by then. */
  lateMs: number;
}

export class LagWatch {
  first?: Lag;
  private lastOnTime = 1;
  private readonly latest = { step: 1, lateMs: 0 };

  /** Call it with the steps in order. One step may be told of several times, as it gets later. */
  add(step: number, lateMs: number): void {
    const { first, latest } = this;
    if (step !== latest.step && latest.lateMs < 1) this.lastOnTime = latest.step;
    [latest.step, latest.lateMs] = [step, lateMs];
    if (lateMs >= BEHIND_MS && (!first || first.lastStep === step - 1)) {
      this.first = { firstStep: this.lastOnTime, lastStep: step - 1, lateMs };
    }
  }
}
