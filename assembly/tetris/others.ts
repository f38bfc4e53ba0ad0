// Who else takes part in a game: the bot, in one of its three roles, or another controller.
import { Report } from "rdc-tetris/console";
import { advise } from "./bot/advice";
import { stepDemo } from "./bot/demo";
import { emptyStack } from "./bot/stack";
import { MATCH_RULES, Notice, Rule, Setting } from "./contract";
import { emptyGarbage } from "./engine/attacks";
import { Ending, game, isStopped } from "./engine/game";
import { endGame } from "./engine/lifecycle";
import { rules } from "./engine/modes";
import { stepLink } from "./link/match";
import { beginSeeking } from "./link/protocol";
import { pending } from "./report";
import { settings } from "./settings";
import { beginOpponent, stepOpponent } from "./versus/opponent";

/** A new game has a screen to paint and a block to save, so the opponent keeps out of the way. */
const OPENING_MS = 150;

export function beginOthers(): void {
  emptyStack();
  emptyGarbage(game.garbageRandom);
  beginOpponent(game.firstRandom);
  beginSeeking(game.garbageRandom);
  if (rules.flags & Rule.Linked) game.notice = Notice.Seeking;
}

/** After the player's part of each step. */
export function stepOthers(): void {
  if (rules.flags & (MATCH_RULES | Rule.Autopilot | Rule.Coach)) takeTurn();
}

function takeTurn(): void {
  if (pending.events & Report.NewGame) beginOthers();
  else if (rules.flags & Rule.Linked) stepLink();
  else if (rules.flags & Rule.Opponent) stepVersus();
  else if (isStopped()) return;
  else if (rules.flags & Rule.Autopilot) stepDemo();
  else if (settings[Setting.Hint] && game.piece) advise();
}

function stepVersus(): void {
  const isBusy = pending.events != 0 || game.playedMs < OPENING_MS;
  if (!isStopped() && !stepOpponent(game.level, isBusy)) endGame(Ending.Won);
  game.notice = game.ending;
}
