// Read-only views of the state, for results, the web page and the bot.
import { Dropped, ROWS, State } from "../contract";
import { board, ORIGIN, placeOf, ROW } from "../core/board";
import { Ending, game } from "../core/game";
import { shapeOf } from "../core/piece";
import { rules } from "../core/rules";
import { Mode, Rule } from "../declared/modes";
import { Piece } from "../declared/pieces";
import { Setting } from "../declared/settings";
import { modeRow, settingRow } from "../declared/tables";
import { buttonOf } from "../input/button-map";
import { input } from "../input/inputs";
import { hasCellAbove } from "../parts/board-queries";
import { settings } from "../settings";

export { awaitsRival } from "../parts/link/match";
export { preview } from "../parts/previews";
export { isRace, recordOf } from "../parts/records";
export { pointsToStats } from "../screen/panel";

export function mode(): Mode {
  return game.mode;
}

export function hasLevels(mode: Mode): bool {
  return modeRow(mode).levels > 1;
}

/** Why the game in play stands in for the one that `start` was given. */
export function dropped(): Dropped {
  return game.dropped;
}

export function state(): State {
  return game.state;
}

export function won(): bool {
  return game.ending == Ending.Won;
}

export function isWaiting(): bool {
  return game.waiting != 0;
}

export function countdownMs(): i32 {
  return game.countdownMs;
}

/** An unfinished game that its player would miss. */
export function hasProgress(): bool {
  if (rules.has(Rule.Autopilot | Rule.Linked)) return false;
  const hasOwnCells = !rules.garbageRows && hasCellAbove(ROWS);
  const hasPlayed = (game.pieces | game.score | game.lines | game.heldPiece | game.swaps) != 0;
  return !game.ending && (hasPlayed || hasOwnCells);
}

export function pieces(): i32 {
  return game.pieces;
}

export function finesse(): i32 {
  return game.finesse;
}

export function startingLevel(): i32 {
  return game.startingLevel;
}

export function lines(): i32 {
  return game.lines;
}

export function level(): i32 {
  return game.level;
}

export function playedMs(): i32 {
  return game.playedMs;
}

export function heldPiece(): Piece {
  return game.heldPiece;
}

export function cellAt(x: i32, y: i32): Piece {
  return board[placeOf(x, y)];
}

export function activePiece(): Piece {
  return game.piece;
}

export function activeRotation(): i32 {
  return game.rotation;
}

/** The column of one of the active piece's cells, which go by row and then column. */
export function activeX(index: i32): i32 {
  return activePlace(index) % ROW;
}

export function activeY(index: i32): i32 {
  return activePlace(index) / ROW - ORIGIN / ROW;
}

function activePlace(index: i32): i32 {
  return game.place + shapeOf(game.piece, game.rotation)[index];
}

/** The last step's inputs, without bounce and without those held over from before the game. */
export function countedInputs(): i32 {
  return input.counted;
}

export function setting(which: Setting): i32 {
  return settings[which];
}

export function lowestSetting(which: Setting): i32 {
  return settingRow(which).lowest;
}

export function highestSetting(which: Setting): i32 {
  return settingRow(which).highest;
}

/** The button, from 0, that does the job which the given button has by default. */
export function buttonFor(job: i32): i32 {
  return buttonOf(job);
}
