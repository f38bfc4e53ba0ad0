// Reads format 1, as released. Nothing here may follow a constant that can change.
import { Mode, MODE_COUNT, Piece, Setting } from "../contract";
import { board, FLOOR, placeOf, ROW } from "../engine/board";
import { Game, game } from "../engine/game";
import { queue } from "../engine/queue";
import { putRecord } from "../engine/records";
import { loadButtonMap } from "../input/button-map";
import { changeSetting, settings } from "../settings";
import { bits } from "./block";
import { gameFields } from "./game-fields";

// prettier-ignore
const GAME_FIELDS = memory.data<u8>([
  <u8>offsetof<Game>("isSnapshot"), 1,
  <u8>offsetof<Game>("inSelfTest"), 1,
  <u8>offsetof<Game>("mode"), 3,
  <u8>offsetof<Game>("startingLevel"), 5,
  <u8>offsetof<Game>("paused"), 1,
  <u8>offsetof<Game>("waiting"), 1,
  <u8>offsetof<Game>("ending"), 2,
  <u8>offsetof<Game>("playedMs"), 32,
  <u8>offsetof<Game>("score"), 24,
  <u8>offsetof<Game>("lines"), 17,
  <u8>offsetof<Game>("piece"), 3,
  <u8>offsetof<Game>("rotation"), 2,
  <u8>offsetof<Game>("place"), 9,
  <u8>offsetof<Game>("sinceFallMs"), 10,
  <u8>offsetof<Game>("groundedMs"), 9,
  <u8>offsetof<Game>("lockRestarts"), 4,
  <u8>offsetof<Game>("airLifts"), 4,
  <u8>offsetof<Game>("lowestRow"), 5,
  <u8>offsetof<Game>("turnedLast"), 1,
  <u8>offsetof<Game>("heldPiece"), 3,
  <u8>offsetof<Game>("swaps"), 2,
  <u8>offsetof<Game>("flashMs"), 8,
  <u8>offsetof<Game>("turnOnEntry"), 2,
  <u8>offsetof<Game>("holdOnEntry"), 1,
  <u8>offsetof<Game>("combo"), 8,
  <u8>offsetof<Game>("lastClearWasDifficult"), 1,
  <u8>offsetof<Game>("random"), 32,
  <u8>offsetof<Game>("bag"), 8,
  <u8>offsetof<Game>("nextSeed"), 32,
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
  gameFields(GAME_FIELDS, 29);
  game.startingLevel += 1;
  game.turnOnEntry -= 1;
  if (game.mode > Mode.Five) game.mode = MODE_COUNT;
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
