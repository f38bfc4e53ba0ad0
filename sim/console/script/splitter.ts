// Tells a capture's games apart, so that damage costs only the game that it is in.
import { DAMAGED, type Frame } from "./frames.ts";
import { isTimed, LoggedGame } from "./logged-game.ts";

/** The count begins again at power-up, and a game's first frames are sent before it gets this far. */
const OPENING_FRAMES = 20;

export class Splitter {
  count = 0;
  /** The wanted game, or else the last so far. */
  chosen?: LoggedGame;
  game?: LoggedGame;
  private expected = 0;

  constructor(private readonly wanted?: number) {}

  add(frame: Frame): void {
    const { line, sequence, kind, text } = frame;
    if (kind === DAMAGED) {
      if (this.game) this.game.damagedEnd ??= line;
      return;
    }
    const lost = (sequence - this.expected) & 0xff;
    const countRestarted = lost > OPENING_FRAMES && sequence < OPENING_FRAMES;
    this.expected = sequence + 1;

    if (kind === "L") this.game?.spoil(line, `the board dropped ${text} lines of this game`);
    else if (this.beginsGame(frame, lost, countRestarted)) this.begin(frame, lost, countRestarted);
    else if (countRestarted && !isTimed(kind)) this.game = undefined;
    else if (lost) this.lose(line);
    else if (this.game) this.game.damagedEnd = undefined;

    if (kind === "B") this.game!.addBlock(frame);
    else if (isTimed(kind)) this.game?.addTimed(frame);
  }

  /** The first frames after power-up are the likeliest to be garbled, so others imply them. */
  private beginsGame({ kind, text }: Frame, lost: number, countRestarted: boolean): boolean {
    if (kind === "G") return true;
    if (kind === "B") return !this.game?.isInBlock || countRestarted;
    return isTimed(kind) && lost > 0 && parseInt(text) < (this.game?.end ?? 0);
  }

  private begin({ line, sequence, kind, text }: Frame, lost: number, isPowerUp: boolean): void {
    const { game: before } = this;
    if (before && kind === "G") {
      if (lost && sequence && !isPowerUp) this.lose(line);
      else if (!lost || sequence) before.damagedEnd = undefined;
    } else if (before) {
      // What is damaged here is the new game's opening, unless more is lost than that explains.
      before.damagedEnd = lost > 1 && !isPowerUp ? (before.damagedEnd ?? line) : undefined;
    }

    this.game = new LoggedGame(line, kind === "G" ? text.split(" ") : undefined);
    if (isTimed(kind)) this.game.spoil(line, "the start of this game was lost before here");
    this.count++;
    if (this.count === (this.wanted ?? this.count)) this.chosen = this.game;
  }

  private lose(line: number): void {
    this.game?.spoil(line, "lines of this game were dropped or damaged before here");
  }
}
