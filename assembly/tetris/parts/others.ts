// Who else takes part in a game: the bot, in one of its three roles, or another controller.
import { Report } from "rdc-tetris/console";
import { Notice, State } from "../contract";
import { Ending, game, isStopped } from "../core/game";
import { rules } from "../core/rules";
import { endGame } from "../core/transitions";
import { MATCH_RULES, Rule } from "../declared/modes";
import { Setting } from "../declared/settings";
import { BUILT_RULES, pieceRow } from "../declared/tables";
import { pending } from "../report";
import { settings } from "../settings";
import { emptyGarbage } from "./attacks";
import { advise } from "./bot/advice";
import { stepDemo } from "./bot/demo";
import { emptyStack } from "./bot/stack";
import { showNotice, stepLink } from "./link/match";
import { beginSeeking } from "./link/protocol";
import { beginOpponent, stepOpponent } from "./opponent";

export const OTHERS = MATCH_RULES | Rule.Autopilot | Rule.Coach;
/** A new game has a screen to paint and a block to save, so the opponent keeps out of the way. */
const OPENING_MS = 150;

export function beginOthers(): void {
  if (BUILT_RULES & MATCH_RULES) {
    emptyStack();
    emptyGarbage(game.garbageRandom);
  }
  if (rules.has(Rule.Opponent)) beginOpponent(game.firstRandom);
  if (rules.has(Rule.Linked)) {
    beginSeeking(game.garbageRandom);
    showNotice(Notice.Seeking);
  }
}

/** After the player's part of each step. */
export function stepOthers(): void {
  if (pending.events & Report.NewGame) beginOthers();
  else if (rules.has(Rule.Linked)) stepLink();
  else if (rules.has(Rule.Opponent)) stepVersus();
  else if (isStopped()) return;
  else if (rules.has(Rule.Autopilot)) stepDemo();
  else if (rules.has(Rule.Coach) && wantsHint()) advise();
}

/** The bot knows only the usual shapes. */
function wantsHint(): bool {
  const isFalling = game.state == State.Falling;
  return settings[Setting.Hint] != 0 && isFalling && pieceRow(game.piece).isStandard;
}

function stepVersus(): void {
  const isBusy = pending.events != 0 || game.playedMs < OPENING_MS;
  if (!isStopped() && !stepOpponent(game.level, isBusy)) endGame(Ending.Won);
  game.notice = i32(game.ending);
}
