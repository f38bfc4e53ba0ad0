// A text as the cart stores it: a byte for each character or mark, checked against its font and room.
import { LARGE_FONT } from "../../../assembly/console/art/large-font.ts";
import { SMALL_FONT } from "../../../assembly/console/art/small-font.ts";
import { BUTTON_COUNT, Font } from "../../../assembly/console/contract.ts";
import { Mark } from "../../../assembly/tetris/contract.ts";
import { refuse } from "../../../compiler/problems.ts";
import { type Given, shown } from "./declaration.ts";

export interface Room {
  font: Font;
  letters: number;
  lines?: number;
}

export class Text {
  constructor(readonly bytes: number[]) {}
}

const MARKS = new Map<string, number>([
  ["{number}", Mark.Number],
  ["{clock}", Mark.Clock],
  ["{thousands}", Mark.Thousands],
  ["{rest}", Mark.Rest],
  ["{hundredths}", Mark.Hundredths],
  ...Array.from({ length: BUTTON_COUNT }, (_, job) => [`{button ${job + 1}}`, job + 1] as const),
]);

function isInFont(character: string, font: Font): boolean {
  const { firstCode, pictures } = font === Font.Large ? LARGE_FONT : SMALL_FONT;
  const capital = font === Font.Small && /[a-z]/.test(character);
  const index = (capital ? character.toUpperCase() : character).codePointAt(0)! - firstCode;
  return index >= 0 && index < pictures.length;
}

/** A mark counts as one letter. `what` names the text in a message. */
export function textOf(what: string, { value, place }: Given, room: Room): Text {
  if (typeof value !== "string") {
    refuse(place, `${what} must be a text in "quotes", but is ${shown(value)}.`);
  }
  const byteOf = ([part]: RegExpMatchArray): number => {
    if (MARKS.has(part)) return MARKS.get(part)!;
    // The small font shows capitals anyway, and text of one case packs into less flash.
    const stored = room.font === Font.Small ? part.toLowerCase() : part;
    if (isInFont(part, room.font) && part.length === 1) return stored.charCodeAt(0);
    const remedy = part.startsWith("{")
      ? `The marks are ${[...MARKS.keys()].slice(0, -BUTTON_COUNT + 1).join(", ")} and so on.`
      : "It has English letters, digits and common signs.";
    return refuse(place, `${what} holds "${part}", which is not in the screen's font. ${remedy}`);
  };
  const lines = value.split("\n").map((line) => [...line.matchAll(/\{.*?\}|./gsu)].map(byteOf));
  const { letters, lines: mostLines = 1 } = room;
  if (lines.length > mostLines) {
    refuse(place, `${what} has ${lines.length} lines, and there is room for ${mostLines}.`);
  }
  const longest = Math.max(...lines.map((line) => line.length));
  if (longest > letters) {
    const inLine = mostLines > 1 ? " in a line" : "";
    refuse(place, `${what} has ${longest} characters${inLine}, and there is room for ${letters}.`);
  }
  return new Text(lines.flatMap((line, index) => (index ? [Mark.LineBreak, ...line] : line)));
}

/** With empty lines on top, up to the room's. */
export function filling(room: Room, { bytes }: Text): Text {
  const missing = (room.lines ?? 1) - 1 - bytes.filter((byte) => byte === Mark.LineBreak).length;
  return new Text([...Array<number>(missing).fill(Mark.LineBreak), ...bytes]);
}
