// A game that a board is playing now, put together from its log as that comes.
import { scriptOf } from "./capture.ts";
import type { Dialect } from "./dialect.ts";
import type { Frame } from "./frames.ts";
import { isTimed, LoggedGame } from "./logged-game.ts";
import { isHangNotice } from "./notices.ts";
import type { Replay } from "./replay.ts";

export class FollowedGame {
  /** Those of the cart that plays it. */
  readonly id: number;
  readonly crc: number;
  /** Every line of the steps up to here has come. */
  end = 0;
  /** Why no more of it will come. */
  ending?: "next game" | "trap" | "hang" | "lost lines";

  private readonly logged: LoggedGame;
  private stepsBegun = 0;

  /** Takes its G line. */
  constructor({ line, text }: Frame) {
    const header = text.split(" ");
    [, this.id, this.crc] = header.map((digits) => parseInt(digits, 16));
    this.logged = new LoggedGame(line, header);
  }

  /** Takes each later line, and how many steps had begun when it was written. */
  add(frame: Frame, stepsBegun: number): void {
    if (this.ending) return;
    const { kind, text } = frame;
    if (kind === "L") this.ending = "lost lines";
    else if (kind === "G") this.finish("next game", 0);
    else if (kind === "T") this.finish("trap", stepsBegun);
    else if (kind === "F" && isHangNotice(text)) this.finish("hang", this.stepsBegun);
    else if (kind === "B") this.logged.addBlock(frame);
    else if (isTimed(kind)) this.logged.addTimed(frame);
    if (this.logged.flaw) this.ending = "lost lines";
    // A notice of losses may be later than lines that are still to be found missing.
    if (kind !== "F") this.reach(stepsBegun);
  }

  /** The last step to begin may have more lines to come. */
  reach(stepsBegun: number): void {
    if (this.ending) return;
    this.stepsBegun = Math.max(this.stepsBegun, stepsBegun);
    this.end = Math.max(this.end, stepsBegun - 1);
  }

  /** It grows with the game. A UserError says why there is none. The dialect's carts lose their state. */
  replayIn(dialect: Dialect): Replay {
    const { block, seed, held, changes, events, scores } = scriptOf(this.logged, dialect, []);
    const replay = { block, seed, held, changes, events, scores, end: 0 };
    return Object.defineProperty(replay, "end", { get: () => this.end });
  }

  /** The text of a K line that changes nothing, but makes a capture last as long as the game has. */
  get closingLine(): string | undefined {
    const { end, changes } = this.logged;
    if (this.ending || this.end <= end) return undefined;
    const inputs = changes.at(-1)?.inputs ?? 0;
    return `${this.end} ${inputs.toString(16).toUpperCase().padStart(2, "0")}`;
  }

  private finish(ending: FollowedGame["ending"], lastStep: number): void {
    this.ending = ending;
    this.end = Math.max(this.end, this.logged.end, lastStep);
  }
}

/** Numbers a board's lines, and knows which game they belong to. */
export class FollowedLog {
  /** The latest. */
  game?: FollowedGame;
  private lines = 0;

  add({ kind, text, step }: { kind: string; text: string; step: number }): Frame {
    const frame = { sequence: this.lines++ & 0xff, line: this.lines, kind, text };
    this.game?.add(frame, step);
    if (kind === "G") this.game = new FollowedGame(frame);
    return frame;
  }
}
