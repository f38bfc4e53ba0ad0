// Texts that several screens share.
import { Mode } from "../contract";
import { isRace, rulesOf } from "../engine/modes";
import { Text } from "./text";

export const BLANK = ascii("");
export const NUMBER = ascii("%");
export const DASH = ascii("-");
export const EXACT_TIME = ascii("@.$");

export const SCORE = ascii("SCORE");
export const ROWS = ascii("ROWS");
export const LEVEL = ascii("Level");
export const TIME = ascii("TIME");
export const BEST = ascii("BEST");

export function nameOf(mode: Mode): Text {
  return rulesOf(mode).name;
}

export function recordFormat(mode: Mode, record: i32): Text {
  if (!record) return DASH;
  return isRace(mode) ? EXACT_TIME : NUMBER;
}
