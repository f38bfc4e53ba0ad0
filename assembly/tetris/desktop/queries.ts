// Read-only views of the state, for results, the web page and the bot.
import { Mode, Piece, Setting, State } from "../contract";
import { board, ORIGIN, placeOf, ROW } from "../engine/board";
import { Ending, game, stateOfGame } from "../engine/game";
import { rules } from "../engine/modes";
import { queue } from "../engine/queue";
import { shapeOf } from "../engine/shapes";
import { input } from "../input/inputs";
import { menu, Page } from "../menu/state";
import { buttonOfJob, HIGHEST, LOWEST, settings } from "../settings";

export { hasLevels, isRace } from "../engine/modes";
export { recordOf } from "../engine/records";

export function mode(): Mode {
  return game.mode;
}

export function state(): State {
  return stateOfGame();
}

export function won(): bool {
  return game.ending == Ending.Won;
}

export function isWaiting(): bool {
  return game.waiting;
}

export function isMenuOpen(): bool {
  return menu.page != Page.Closed;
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

/** None from the first piece that the mode does not show. */
export function preview(index: i32): Piece {
  return index < <i32>rules.previews ? queue[index] : Piece.None;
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

/** The column of one of the active piece's four cells, which go by row and then column. */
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
  return LOWEST[which];
}

export function highestSetting(which: Setting): i32 {
  return HIGHEST[which];
}

/** The button, from 0, that does the job which the given button has by default. */
export function buttonFor(job: i32): i32 {
  return buttonOfJob[job];
}
