// The best five of each mode, and those of modes that this build lacks, which it only passes on.
import { Words } from "rdc-tetris/console";
import { MAX_MODES, RECORDS_PER_MODE } from "../contract";
import { Ending, game, MAX_SCORE } from "../core/game";
import { rules } from "../core/rules";
import { Keeps, Mode } from "../declared/modes";
import { modeRow } from "../declared/tables";

export const RECORD_COUNT = MAX_MODES * RECORDS_PER_MODE;

/** Each mode's best scores or times, the best first; 0 is a vacant place. */
export const records = changetype<Words>(memory.data(RECORD_COUNT * 4, 4));

export function isRace(mode: Mode): bool {
  return modeRow(mode).keeps == Keeps.Times;
}

export function recordOf(mode: Mode, position: i32): i32 {
  return records[mode * RECORDS_PER_MODE + position];
}

export function putRecord(mode: Mode, position: i32, value: i32): void {
  records[mode * RECORDS_PER_MODE + position] = min(value, MAX_SCORE);
}

/** Enters the finished game among its mode's records, if it is good enough. */
export function recordResult(): void {
  if (game.unranked || rules.keeps == Keeps.Nothing) return;
  if (rules.keeps != Keeps.Scores && game.ending != Ending.Won) return;
  if (rules.keeps == Keeps.Wins) {
    putRecord(game.mode, 0, recordOf(game.mode, 0) + 1);
    putRecord(game.mode, 1, max(recordOf(game.mode, 1), game.level));
    return;
  }
  const race = rules.keeps == Keeps.Times;
  let result = race ? game.playedMs : game.score;
  for (let position = 0; position < RECORDS_PER_MODE && result; position++) {
    const standing = recordOf(game.mode, position);
    if (standing && (race ? standing <= result : standing >= result)) continue;
    if (!game.rank) game.rank = position + 1;
    putRecord(game.mode, position, result);
    result = standing;
  }
}
