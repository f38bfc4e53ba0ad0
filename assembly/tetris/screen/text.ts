// Lays out text in boxes.
import { Bytes, Colour, Font, glyph } from "rdc-tetris/console";
import { Mark } from "../contract";
import { buttonOf } from "../input/button-map";
import { claim, needsPaint, paintRectangle, slice } from "./boxes";
import { LARGE_LETTER } from "./layout";

/** The address of a text from declared/words.ts, or of an `ascii("...")`. It ends with a 0. */
export type Text = i32;

const SPACE = 0x20;
const ZERO = 0x30;
const COLON = 0x3a;
const SMALL_A = 0x61;
const TO_CAPITAL = 0x20;

export enum Align {
  Left,
  Centre,
  Right,
}

@unmanaged
class Pen {
  x: i32;
  y: i32;
  width: i32;
  lineHeight: i32;
  font: Font;
  align: Align;
  /** The gap between the box's edge and text that is aligned to it. */
  inset: i32;
  ink: Colour;
  paper: Colour;
}
export const pen = changetype<Pen>(memory.data(offsetof<Pen>(), 4));

// A box's look is its Text with the two colours above it.
const INK_SHIFT = 8 * <i32>sizeof<u16>();
const PAPER_SHIFT = INK_SHIFT + 8;

const LONGEST_LINE = 32;
const line = changetype<Bytes>(memory.data(LONGEST_LINE));
let lineLength = 0;

export function movePen(x: i32, y: i32, width: i32): void {
  pen.x = x;
  pen.y = y;
  pen.width = width;
}

export function useFont(font: Font, ink: Colour): void {
  pen.font = font;
  pen.ink = ink;
  pen.inset = 0;
  pen.lineHeight = font == Font.Large ? 16 : 7;
}

/** Shows the text at the pen, and moves the pen down by one line however many the text has. */
export function print(text: Text, value: i32 = 0): void {
  const look = text | (pen.ink << INK_SHIFT) | (pen.paper << PAPER_SHIFT);
  if (needsPaint(look, value)) paint(text, value);
  pen.y += pen.lineHeight;
}

/** Shows a label on the left of the pen's line, `labelWidth` wide, and a value on its right. */
export function printPair(label: Text, labelWidth: i32, text: Text, value: i32): void {
  const x = pen.x;
  const y = pen.y;
  const width = pen.width;
  pen.width = labelWidth;
  pen.align = Align.Left;
  print(label);
  movePen(x + labelWidth, y, width - labelWidth);
  pen.align = Align.Right;
  print(text, value);
  movePen(x, pen.y, width);
}

/** How many characters the text's first line has, with this value in it. */
export function lengthOf(text: Text, value: i32): i32 {
  spellLine(text, value);
  return lineLength;
}

function paint(text: Text, value: i32): void {
  for (let rest = text, y = pen.y; rest; y += pen.lineHeight) {
    rest = spellLine(rest, value);
    paintLine(y);
  }
}

/** Puts the text's first line into `line`, with its marks filled in. Gives the rest of it, or 0. */
function spellLine(text: Text, value: i32): Text {
  lineLength = 0;
  for (let next = text, code: i32; (code = load<u8>(next++));) {
    if (code >= SMALL_A && pen.font == Font.Small) append(code - TO_CAPITAL);
    else if (code >= SPACE) append(code);
    else if (code == Mark.LineBreak) return next;
    else if (code == Mark.Number) appendNumber(value);
    else if (code == Mark.Thousands) appendNumber(value / 1000);
    else if (code == Mark.Rest) appendNumber(value % 1000);
    else if (code == Mark.Hundredths) appendNumber((value / 10) % 100, 10);
    else if (code == Mark.Clock) appendClock(value);
    else appendNumber(buttonOf(code - 1) + 1);
  }
  return 0;
}

function appendClock(ms: i32): void {
  appendNumber(ms / 60_000);
  append(COLON);
  appendNumber((ms / 1000) % 60, 10);
}

function append(code: i32): void {
  if (lineLength < LONGEST_LINE) line[lineLength++] = code;
}

/** With a `leadingPower` of 10 there are always two digits. */
function appendNumber(value: i32, leadingPower: i32 = 1): void {
  let power = leadingPower;
  while (value / power >= 10) power *= 10;
  for (; power; power /= 10) append(ZERO + ((value / power) % 10));
}

function paintLine(y: i32): void {
  const large = pen.font == Font.Large;
  const glyphWidth = large ? LARGE_LETTER : 4;
  const glyphHeight = large ? 16 : 6;
  const glyphs = min(lineLength, pen.width / glyphWidth);
  const width = glyphs * glyphWidth;
  const spare = pen.width - width;
  const inset = min(pen.inset, spare);
  const left = pen.x + inset + (((spare - 2 * inset) * pen.align) >> 1);
  const above = (pen.lineHeight - glyphHeight + 1) >> 1;

  paintPaper(pen.x, y, left - pen.x, pen.lineHeight);
  paintPaper(left, y, width, above);
  const end = claim(glyphs, glyphWidth * glyphHeight) + slice.first;
  for (let index = slice.first; index < end; index++) {
    glyph(left + index * glyphWidth, y + above, pen.font, line[index], pen.ink, pen.paper);
  }
  paintPaper(left, y + above + glyphHeight, width, pen.lineHeight - glyphHeight - above);
  paintPaper(left + width, y, pen.x + pen.width - left - width, pen.lineHeight);
}

export function paintPaper(x: i32, y: i32, width: i32, height: i32): void {
  paintRectangle(x, y, width, height, pen.paper);
}
