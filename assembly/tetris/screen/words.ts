// Texts that several screens share.
import { Keeps, Mode } from "../contract";
import { isRace, rules, rulesOf } from "../engine/modes";
import { Text } from "./text";

export const BLANK = ascii("");
export const NUMBER = ascii("%");
export const DASH = ascii("-");
export const EXACT_TIME = ascii("@.$");

export const SCORE = ascii("SCORE");
export const ROWS = ascii("ROWS");
export const LEVEL = ascii("Level");
export const TIME = ascii("TIME");
export const WINS = ascii("Wins");

/** For the first of the present mode's records. */
export function bestLabel(): Text {
  return rules.keeps == Keeps.Wins ? WINS : ascii("BEST");
}

export function nameOf(mode: Mode): Text {
  return rulesOf(mode).name;
}

export function recordFormat(mode: Mode, record: i32): Text {
  if (!record) return DASH;
  return isRace(mode) ? EXACT_TIME : NUMBER;
}
