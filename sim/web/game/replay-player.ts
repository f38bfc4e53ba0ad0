import { Report } from "../../../assembly/console/contract.ts";
import type { CartHost } from "../../console/host.ts";
import { type Bookmark, Playback } from "../../console/playback.ts";
import type { Replay } from "../../console/script/replay.ts";
import { CartTrap } from "../../console/trap.ts";
import type { Action } from "../input/actions.ts";
import { CartLog } from "./cart-log.ts";
import { LONGEST_CATCH_UP_MS } from "./live-game.ts";
import { runSlice } from "./slices.ts";

export const SPEEDS: readonly number[] = [0.25, 0.5, 1, 2, 4, 8, 16];

const SEEK_MS = 5000;
const MAX_BOOKMARKS = 500;
const MIN_BOOKMARK_GAP_MS = 5000;

/** Plays a replay on a cart of its own, with pause, speed and seeking. */
export class ReplayPlayer<Host extends CartHost = CartHost> {
  speed = 1;
  playing = true;
  /** Where the viewer wants to be, in milliseconds. */
  position = 0;
  /** What the viewer should know of the file. */
  notes: string[] = [];
  readonly log = new CartLog();
  /** If the file holds several games. */
  capture?: { game: number; games: number; choose(game: number): void };

  /** Why the cart has stopped, once the replay has got there. */
  trap?: CartTrap;

  private readonly playback: Playback;
  private readonly bookmarks: Bookmark[];
  private readonly bookmarkGap: number;
  private clock?: number;
  private seeking = false;

  constructor(
    readonly cart: Host,
    readonly replay: Replay,
    public name: string,
  ) {
    cart.onLog = (text) => this.seeking || this.log.add(this.playback?.step ?? 0, text);
    this.playback = new Playback(cart, replay);
    this.bookmarks = [this.playback.bookmark()];
    this.bookmarkGap = Math.max(MIN_BOOKMARK_GAP_MS, Math.ceil(replay.end / MAX_BOOKMARKS));
  }

  /** The last step, or the one in which the cart traps. */
  get end(): number {
    return this.trap?.step ?? this.replay.end;
  }

  /** The first of a capture's scores that the replay has not given. */
  get mismatch(): string | undefined {
    return this.playback.scores.mismatch;
  }

  /** The inputs that are down at the present step. */
  get inputs(): number {
    const { changes, held = 0 } = this.replay;
    return changes[this.playback.nextChange - 1]?.inputs ?? held;
  }

  /** A far seek is spread over several frames, and this lags behind `position` meanwhile. */
  get reached(): number {
    return this.playback.step;
  }

  /** False for an action that means nothing to a replay. */
  steer(action: Action): boolean {
    if (["hard", "pause", "proceed"].includes(action)) this.toggle();
    else if (action === "left") this.seek(this.position - SEEK_MS);
    else if (action === "right") this.seek(this.position + SEEK_MS);
    else if (action === "cw") this.changeSpeed(1);
    else if (action === "soft") this.changeSpeed(-1);
    else if (action === "retry") this.seek(0);
    else return false;
    return true;
  }

  toggle(): void {
    if (this.position === this.end) this.seek(0);
    this.playing = !this.playing;
  }

  changeSpeed(notches: number): void {
    this.speed = SPEEDS[SPEEDS.indexOf(this.speed) + notches] ?? this.speed;
  }

  seek(position: number): void {
    this.position = Math.min(Math.max(position, 0), this.end);
    const nearest = this.bookmarks.findLast(({ step }) => step <= this.position)!;
    this.playback.rewind(nearest);
    this.seeking = true;
  }

  /** Pauses, and runs until the cart asks for a picture. */
  stepToRedraw(mostSteps: number): void {
    this.playing = false;
    if (this.seeking) return;
    const last = Math.min(this.reached + mostSteps, this.end);
    while (this.reached < last) {
      this.position = this.reached + 1;
      if (this.catchUp() & Report.Redraw) return;
    }
  }

  /** Lets time pass with no steps. */
  skipTo(time: number): void {
    this.clock = time;
  }

  /** Gives the Report bits of what was played, but not of what a seek skipped. */
  advanceTo(time: number): number {
    const elapsed = Math.min(time - (this.clock ?? time), LONGEST_CATCH_UP_MS);
    this.clock = time;
    if (this.playing && !this.seeking) {
      this.position = Math.min(this.position + elapsed * this.speed, this.end);
    }
    if (this.position === this.end) this.playing = false;

    const reports = this.catchUp();
    if (!this.seeking) return reports;
    this.seeking = this.reached < Math.floor(this.position);
    return Report.Redraw;
  }

  private catchUp(): number {
    const { playback } = this;
    let reports = 0;
    try {
      runSlice(playback, Math.floor(this.position), (step) => (reports |= this.runTo(step)));
      return reports;
    } catch (error) {
      if (!(error instanceof CartTrap)) throw error;
      this.trap = error.inStep(playback.step);
      this.position = playback.step;
      return Report.Redraw;
    }
  }

  private runTo(lastStep: number): number {
    let reports = 0;
    while (this.bookmarks.length * this.bookmarkGap <= lastStep) {
      reports |= this.playback.runTo(this.bookmarks.length * this.bookmarkGap);
      this.bookmarks.push(this.playback.bookmark());
    }
    return reports | this.playback.runTo(lastStep);
  }
}
