import { Words } from "../../console/arrays";
import { Mode, MODE_COUNT, RECORDS_PER_MODE } from "../contract";
import { Ending, game, MAX_SCORE } from "./game";
import { isRace } from "./modes";

export const RECORD_COUNT = MODE_COUNT * RECORDS_PER_MODE;

/** Each mode's best scores or times, the best first; 0 is a vacant place. */
export const records = changetype<Words>(memory.data(RECORD_COUNT * 4, 4));

export function recordOf(mode: Mode, position: i32): i32 {
  return records[mode * RECORDS_PER_MODE + position];
}

/** Enters the finished game among its mode's records, if it is good enough. */
export function recordResult(): void {
  const race = isRace(game.mode);
  if (race && game.ending != Ending.Won) return;
  let result = race ? min(game.playedMs, MAX_SCORE) : game.score;
  for (let position = 0; position < RECORDS_PER_MODE && result; position++) {
    const index = game.mode * RECORDS_PER_MODE + position;
    const standing = records[index];
    if (standing && (race ? standing <= result : standing >= result)) continue;
    if (!game.rank) game.rank = position + 1;
    records[index] = result;
    result = standing;
  }
}
