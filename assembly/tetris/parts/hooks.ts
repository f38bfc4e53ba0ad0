// The moments at which the core lets the parts act. A rule of your own goes into one of these, as
// `if (rules.has(Rule.Mine)) ...`.
import { Report } from "rdc-tetris/console";
import { game, requestSave } from "../core/game";
import { rules } from "../core/rules";
import { MATCH_RULES, Rule } from "../declared/modes";
import { Setting } from "../declared/settings";
import { BUILT_RULES } from "../declared/tables";
import { findRebounds, FLIP, input } from "../input/inputs";
import { report, restartSaving } from "../report";
import { settings } from "../settings";
import { incoming } from "./attacks";
import { fadeCallout } from "./callouts";
import { countPresses, COUNTS_FINESSE, forgetPresses, judgePresses } from "./finesse";
import { countGarbageCleared, raiseAttacks, raiseDueGarbage } from "./garbage";
import { restartHeldDrop } from "./handling";
import { countRest } from "./lock-delay";

const SAVE_EVERY_MS = 60_000;
export const COUNTDOWN_MS = 3000;

/** The board is empty, and no piece has been dealt yet. */
export function onNewGame(): void {
  game.garbageRandom = game.nextSeed;
  if (rules.has(Rule.Waits)) game.waiting = 1;
  if (rules.has(Rule.Timed)) game.countdownMs = settings[Setting.Countdown] * COUNTDOWN_MS;
  if (BUILT_RULES & Rule.Opponent) game.firstRandom = game.random;
  if (BUILT_RULES & MATCH_RULES) incoming.ends = 0;
  if (rules.garbageRows) {
    game.garbageDue = rules.garbageRows;
    raiseDueGarbage();
  }
}

/** In every millisecond of play, before the piece moves. */
export function onTick(): void {
  game.playedMs++;
  if (rules.lockDelayMs) countRest();
  fadeCallout();
  if (game.playedMs % 1000 == 0 && showsClock()) report(Report.Redraw);
}

function showsClock(): bool {
  return settings[Setting.Stats] != 0 || rules.has(Rule.Timed);
}

/** An input has gone down in this millisecond, and has yet to act. */
export function onPress(): void {
  if (!rules.has(Rule.Kicks)) input.pressed &= ~FLIP;
  restartHeldDrop();
  findRebounds();
  if (COUNTS_FINESSE) countPresses();
}

/** The piece is about to be replaced or held. */
export function onSwap(): void {
  if (COUNTS_FINESSE) forgetPresses();
}

/** The piece is on the board and has been paid for. Its full rows are still there. */
export function onLock(): void {
  restartSaving();
  if (game.playedMs - game.savedAtMs >= SAVE_EVERY_MS) requestSave();
  if (COUNTS_FINESSE) judgePresses();
  if (rules.garbageRows) countGarbageCleared();
  if (BUILT_RULES & MATCH_RULES && incoming.ends && !game.fullRows) raiseAttacks();
  if (rules.has(Rule.Flash) && game.fullRows) game.flashMs = settings[Setting.ClearDelay];
}

/** The full rows have gone, and the next piece has yet to enter. The board may be changed here. */
export function beforeSpawn(): void {
  if (rules.garbageRows) raiseDueGarbage();
}

/** A piece is about to enter, after a lock or a swap. */
export function onNewPiece(): void {
  restartSaving();
  game.lockRestarts = game.lowestRow = game.airLifts = game.advisedMs = 0;
}
