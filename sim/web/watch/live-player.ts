import type { CartHost } from "../../console/host.ts";
import type { Dialect } from "../../console/script/dialect.ts";
import type { FollowedGame } from "../../console/script/followed-game.ts";
import type { Replay } from "../../console/script/replay.ts";
import { ReplayPlayer } from "../game/replay-player.ts";

/** Plays a game of the board while it grows. It keeps up with the board until the viewer steers. */
export class LivePlayer extends ReplayPlayer {
  /** It shows the newest step, and the board's next game will take its place. */
  isFollowing = true;
  /** False once the board is no longer watched. */
  isConnected = true;

  private constructor(
    readonly game: FollowedGame,
    cart: CartHost,
    replay: Replay,
  ) {
    super(cart, replay, "");
  }

  static of(game: FollowedGame, dialect: Dialect): LivePlayer {
    const replay = game.replayIn(dialect);
    return new LivePlayer(game, dialect.cartFor(replay.block), replay);
  }

  get isGrowing(): boolean {
    return this.isConnected && !this.game.ending;
  }

  override toggle(): void {
    if (this.isGrowing) this.playing = !this.playing;
    else super.toggle();
    this.isFollowing = false;
  }

  override seek(position: number): void {
    this.isFollowing = false;
    super.seek(position);
  }

  override stepToRedraw(mostSteps: number): void {
    this.isFollowing = false;
    super.stepToRedraw(mostSteps);
  }

  override advanceTo(time: number): number {
    if (this.isFollowing) this.position = this.end;
    const wasPlaying = this.playing;
    const reports = super.advanceTo(time);
    this.isFollowing ||= this.isGrowing && wasPlaying && this.position === this.end;
    // Whoever holds the controller has looked away from the page, which must not pause for that.
    if (this.isFollowing) this.playing = this.isGrowing;
    return reports;
  }
}
