// Reads format 1, as released. Nothing here may follow a constant that can change.
import { MAX_MODES } from "../contract";
import { board, FLOOR, placeOf, ROW } from "../core/board";
import { game, Game } from "../core/game";
import { queue } from "../core/queue";
import { Mode } from "../declared/modes";
import { Piece } from "../declared/pieces";
import { Setting } from "../declared/settings";
import { loadButtonMap } from "../input/button-map";
import { putRecord } from "../parts/records";
import { changeSetting, settings } from "../settings";
import { bits } from "./block";
import { END, gameFields, WORD } from "./game-fields";

// prettier-ignore
const GAME_FIELDS = memory.data<u8>([
  1, <u8>(offsetof<Game>("isSnapshot") / WORD),
  1, <u8>(offsetof<Game>("inSelfTest") / WORD),
  3, <u8>(offsetof<Game>("mode") / WORD),
  5, <u8>(offsetof<Game>("startingLevel") / WORD),
  1, <u8>(offsetof<Game>("paused") / WORD),
  1, <u8>(offsetof<Game>("waiting") / WORD),
  2, <u8>(offsetof<Game>("ending") / WORD),
  32, <u8>(offsetof<Game>("playedMs") / WORD),
  24, <u8>(offsetof<Game>("score") / WORD),
  17, <u8>(offsetof<Game>("lines") / WORD),
  3, <u8>(offsetof<Game>("piece") / WORD),
  2, <u8>(offsetof<Game>("rotation") / WORD),
  9, <u8>(offsetof<Game>("place") / WORD),
  10, <u8>(offsetof<Game>("sinceFallMs") / WORD),
  9, <u8>(offsetof<Game>("groundedMs") / WORD),
  4, <u8>(offsetof<Game>("lockRestarts") / WORD),
  4, <u8>(offsetof<Game>("airLifts") / WORD),
  5, <u8>(offsetof<Game>("lowestRow") / WORD),
  1, <u8>(offsetof<Game>("turnedLast") / WORD),
  3, <u8>(offsetof<Game>("heldPiece") / WORD),
  2, <u8>(offsetof<Game>("swaps") / WORD),
  8, <u8>(offsetof<Game>("flashMs") / WORD),
  2, <u8>(offsetof<Game>("turnOnEntry") / WORD),
  1, <u8>(offsetof<Game>("holdOnEntry") / WORD),
  8, <u8>(offsetof<Game>("combo") / WORD),
  1, <u8>(offsetof<Game>("lastClearWasDifficult") / WORD),
  32, <u8>(offsetof<Game>("random") / WORD),
  8, <u8>(offsetof<Game>("bag") / WORD),
  32, <u8>(offsetof<Game>("nextSeed") / WORD),
  END,
]);

export function readFirstPreferences(): void {
  changeSetting(Setting.RepeatDelay, 50 + bits(0, 9));
  changeSetting(Setting.RepeatRate, 17 + bits(0, 8));
  changeSetting(Setting.LongPress, 150 + bits(0, 9));
  for (let setting = 3; setting < 7; setting++) settings[setting] = bits(0, 1);
  loadButtonMap(bits(0, 24));
  for (let index = 0; index < 30; index++) putRecord(index / 5, index % 5, bits(0, 24));
}

export function readFirstGame(): void {
  gameFields(GAME_FIELDS);
  game.startingLevel += 1;
  game.turnOnEntry -= 1;
  if (game.mode > Mode.Five) game.mode = MAX_MODES;
  // A snapshot is where a script or a replay starts, and those were played with no guard.
  if (game.isSnapshot) settings[Setting.DropGuard] = 0;
}

export function readFirstCells(): void {
  const hasHiddenRows = game.mode >= Mode.Marathon && game.mode <= Mode.Ultra;
  for (let row = hasHiddenRows ? placeOf(0, -2) : placeOf(0, 0); row < FLOOR; row += ROW) {
    for (let x = 0; x < 10; x++) board[row + x] = min(bits(0, 4), Piece.X);
  }
  for (let index = 0; index < 200; index++) {
    queue[index] = bits(0, 3);
    if (!queue[index]) break;
  }
}
