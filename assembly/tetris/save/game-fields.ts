// The fields of Game that are saved, each with its bits. Their order and widths are permanent.
import { game, Game } from "../core/game";
import { bits } from "./block";

/** The lists count a field's offset in words, so that it fits in a byte. */
export const WORD = 4;
export const END: u8 = 0;

// prettier-ignore
export const FIRST_FIELDS = memory.data<u8>([
  1, <u8>(offsetof<Game>("isSnapshot") / WORD),
  1, <u8>(offsetof<Game>("inSelfTest") / WORD),
  5, <u8>(offsetof<Game>("mode") / WORD),
  5, <u8>(offsetof<Game>("startingLevel") / WORD),
  1, <u8>(offsetof<Game>("paused") / WORD),
  1, <u8>(offsetof<Game>("waiting") / WORD),
  2, <u8>(offsetof<Game>("ending") / WORD),
  30, <u8>(offsetof<Game>("playedMs") / WORD),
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
  3, <u8>(offsetof<Game>("swaps") / WORD),
  8, <u8>(offsetof<Game>("flashMs") / WORD),
  2, <u8>(offsetof<Game>("turnOnEntry") / WORD),
  1, <u8>(offsetof<Game>("holdOnEntry") / WORD),
  8, <u8>(offsetof<Game>("combo") / WORD),
  1, <u8>(offsetof<Game>("lastClearWasDifficult") / WORD),
  32, <u8>(offsetof<Game>("random") / WORD),
  8, <u8>(offsetof<Game>("bag") / WORD),
  32, <u8>(offsetof<Game>("nextSeed") / WORD),
  17, <u8>(offsetof<Game>("pieces") / WORD),
  15, <u8>(offsetof<Game>("finesse") / WORD),
  1, <u8>(offsetof<Game>("unranked") / WORD),
  12, <u8>(offsetof<Game>("countdownMs") / WORD),
  END,
]);

// prettier-ignore
export const LATER_FIELDS = memory.data<u8>([
  8, <u8>(offsetof<Game>("presses") / WORD),
  1, <u8>(offsetof<Game>("softDropped") / WORD),
  1, <u8>(offsetof<Game>("steeredDirectly") / WORD),
  30, <u8>(offsetof<Game>("guardedUntilMs") / WORD),
  10, <u8>(offsetof<Game>("garbageCleared") / WORD),
  5, <u8>(offsetof<Game>("garbageDue") / WORD),
  4, <u8>(offsetof<Game>("garbageHole") / WORD),
  32, <u8>(offsetof<Game>("garbageRandom") / WORD),
  1, <u8>(offsetof<Game>("menuIsDue") / WORD),
  END,
]);

/** Add yours just above END. An older save gives it 0. It cannot be negative. */
// prettier-ignore
export const NEWEST_FIELDS = memory.data<u8>([
  12, <u8>(offsetof<Game>("advisedMs") / WORD),
  END,
]);

/** Reads or writes the fields of one of these lists. */
export function gameFields(list: usize): void {
  for (let entry = list; load<u8>(entry) != END; entry += 2) {
    const field = changetype<usize>(game) + <usize>load<u8>(entry, 1) * WORD;
    store<i32>(field, bits(load<i32>(field), load<u8>(entry)));
  }
}
