// Texts that several screens share.
import { Shorts } from "../../console/arrays";
import { Mode } from "../contract";
import { isRace } from "../engine/modes";
import { Text } from "./text";

export const BLANK = ascii("");
export const NUMBER = ascii("%");
export const DASH = ascii("-");
export const EXACT_TIME = ascii("@.$");

export const SCORE = ascii("SCORE");
export const ROWS = ascii("ROWS");
export const LEVEL = ascii("LEVEL");
export const TIME = ascii("TIME");
export const BEST = ascii("BEST");

export const MODE_NAMES = changetype<Shorts>(
  memory.data<u16>([
    ascii("Classic"),
    ascii("Marathon"),
    ascii("Sprint"),
    ascii("Ultra"),
    ascii("Arcade"),
    ascii("Five"),
  ]),
);

export function recordFormat(mode: Mode, record: i32): Text {
  if (!record) return DASH;
  return isRace(mode) ? EXACT_TIME : NUMBER;
}
