// Keeps the player's game in step with the other controller's.
import { Report } from "rdc-tetris/console";
import { Notice } from "../../contract";
import { Ending, game } from "../../core/game";
import { deal, fillQueue } from "../../core/queue";
import { rules } from "../../core/rules";
import { endGame, enter, setPaused } from "../../core/transitions";
import { Rule } from "../../declared/modes";
import { BUILT_RULES } from "../../declared/tables";
import { voidGestures } from "../../input/inputs";
import { pending, report } from "../../report";
import { emptyGarbage } from "../attacks";
import { COUNTDOWN_MS } from "../hooks";
import { restartRepeatDelay } from "../repeat";
import { hearByte, Heard, nextByte } from "./frame";
import { isDeaf, isSeeking, link, listen, speak, Status } from "./protocol";

/** False for a byte that changed nothing. */
export function receive(byte: i32): bool {
  if (!rules.has(Rule.Linked)) return false;
  const heard = hearByte(byte);
  if (heard == Heard.Message) {
    listen();
    report(Report.Redraw);
  }
  return heard != Heard.Nothing;
}

export function transmit(): i32 {
  return BUILT_RULES & Rule.Linked ? nextByte() : -1;
}

export function stepLink(): void {
  if (!game.hasMet && !isSeeking()) beginMatch();
  if (!game.ending && link.theirEnding | (<i32>link.theyLeft)) {
    endGame(link.theirEnding == Ending.Lost ? Ending.Won : Ending.Lost);
  }
  speak(game.paused != 0, game.ending, pending.events != 0);
  const notice = presentNotice();
  if (notice == game.notice) return;
  showNotice(notice);
  voidGestures();
  restartRepeatDelay();
  report(Report.Redraw);
}

/** The game is Paused for as long as there is a notice. */
export function showNotice(notice: Notice): void {
  game.notice = notice;
  setPaused(game.paused != 0);
}

/** Link stands still for the other side, and not because this player has paused. */
export function awaitsRival(): bool {
  return game.notice != Notice.None && !(game.paused | game.ending);
}

function beginMatch(): void {
  game.hasMet = 1;
  game.countdownMs = COUNTDOWN_MS;
  game.random = link.name * link.theirName;
  emptyGarbage(game.random);
  fillQueue();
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
