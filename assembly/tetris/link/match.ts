// Keeps the player's game in step with the other controller's.
import { Report } from "rdc-tetris/console";
import { Notice, Rule } from "../contract";
import { emptyGarbage } from "../engine/attacks";
import { Ending, game } from "../engine/game";
import { COUNTDOWN_MS, endGame, enter } from "../engine/lifecycle";
import { rules } from "../engine/modes";
import { deal, fillPreviews } from "../engine/queue";
import { voidGestures } from "../input/inputs";
import { restartDelayOnResume } from "../input/repeat";
import { pending, report } from "../report";
import { Heard, hearByte, nextByte } from "./frame";
import { isDeaf, isSeeking, link, listen, speak, Status } from "./protocol";

/** False for a byte that changed nothing. */
export function receive(byte: i32): bool {
  const heard = rules.flags & Rule.Linked ? hearByte(byte) : Heard.Nothing;
  if (heard == Heard.Message) {
    listen();
    report(Report.Redraw);
  }
  return heard != Heard.Nothing;
}

export function transmit(): i32 {
  return nextByte();
}

export function stepLink(): void {
  if (!game.hasMet && !isSeeking()) beginMatch();
  if (!game.ending && link.theirEnding | (<i32>link.theyLeft)) {
    endGame(link.theirEnding == Ending.Lost ? Ending.Won : Ending.Lost);
  }
  speak(game.paused != 0, game.ending, pending.events != 0);
  const notice = presentNotice();
  if (notice == game.notice) return;
  game.notice = notice;
  voidGestures();
  restartDelayOnResume();
  report(Report.Redraw);
}

function beginMatch(): void {
  game.hasMet = 1;
  game.countdownMs = COUNTDOWN_MS;
  game.random = link.name * link.theirName;
  emptyGarbage(game.random);
  fillPreviews();
  if (!game.piece) enter(deal());
}

/** Only the other side can tell one that has topped out whether that was a loss or a draw. */
function presentNotice(): Notice {
  if (isSeeking()) return Notice.Seeking;
  if (link.theirEnding == Ending.Won) return Notice.Lost;
  if (link.theirEnding) return game.ending == Ending.Won ? Notice.Won : Notice.Drawn;
  if (link.theyLeft) return Notice.TheyLeft;
  if (isDeaf() || link.theirStatus & Status.Deaf) return Notice.Silence;
  if (game.ending) return Notice.Undecided;
  return link.theirStatus & Status.Paused ? Notice.TheyPaused : Notice.None;
}
