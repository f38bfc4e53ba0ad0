import { Report, Rule } from "../contract.ts";
import type { LiveTetris, Moment } from "./live-tetris.ts";
import { hasRule } from "./modes.ts";

const MOST_PIECES = 1000;

interface Steps {
  moments: Moment[];
  index: number;
}

/** Undo and redo by piece, in the modes that coach. */
export class History {
  /** The game's start, and then each lock. */
  private moments: Moment[] = [];
  /** Where the present piece began. */
  private index = 0;
  /** The steps of each game that was replaced, for as long as it can be taken back. */
  private readonly replaced = new WeakMap<Moment, Steps>();
  private takenBack?: Steps;

  constructor(private readonly live: LiveTetris) {
    this.begin();
    live.onReplace.push((last) =>
      this.replaced.set(last, { moments: this.moments, index: this.index }),
    );
    live.onTakeBack.push((moment) => (this.takenBack = this.replaced.get(moment)));
    live.listen((report) => {
      if (report & Report.NewGame) this.begin();
      else if (report & Report.Lock && this.isOffered) this.addPiece();
    });
  }

  get isOffered(): boolean {
    return hasRule(this.live.cart, Rule.Coach);
  }

  /** Whether there is a piece to undo, for -1, or to redo, for 1. */
  canMove(pieces: number): boolean {
    return this.moments[this.index + pieces] !== undefined;
  }

  /** A paused game stays paused, and any other goes on. */
  move(pieces: number): void {
    if (!this.canMove(pieces)) return;
    const { live } = this;
    const wasPaused = live.isPaused;
    this.index += pieces;
    live.goTo(this.moments[this.index]);
    if (wasPaused) live.suspend();
    else live.resume();
  }

  private begin(): void {
    this.moments = this.takenBack?.moments ?? (this.isOffered ? [this.live.moment()] : []);
    this.index = this.takenBack?.index ?? 0;
    this.takenBack = undefined;
  }

  private addPiece(): void {
    const done = this.moments.slice(0, this.index + 1);
    this.moments = [...done.slice(-MOST_PIECES), this.live.moment()];
    this.index = this.moments.length - 1;
  }
}
