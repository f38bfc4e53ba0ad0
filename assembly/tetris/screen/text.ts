// Lays out text in boxes, and remembers what each box shows so that it is painted only on a change.
// A box paints all of its own pixels exactly once, so nothing is cleared first and nothing flickers.
import { Bytes, Words } from "../../console/arrays";
import { Colour, Font } from "../../console/contract";
import { fill, glyph } from "../../console/hal";
import { buttonOfJob } from "../settings";

/**
 * The address of an `ascii("...")` literal. It may hold line breaks and these marks: `%` the value,
 * `@` the value as minutes and seconds, `$` its hundredths of a second, and `#3` the number of the
 * button that does Button3's job.
 */
export type Text = i32;

export enum Align {
  Left,
  Centre,
  Right,
}

/** The parts of the screen. Each is the first of a run of remembered values, which it uses in order. */
export enum Area {
  Screen = 0,
  Header = 1,
  Margins = 7,
  Panel = 46,
  /** The menu is never shown together with the game. */
  Menu = Header,
  End = 72,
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

const LONGEST_LINE = 32;
const ZERO = 0x30;
const line = changetype<Bytes>(memory.data(LONGEST_LINE));
let lineLength = 0;

const remembered = changetype<Words>(memory.data(Area.End * 4, 4));
let nextMemory = 0;

/** Remembers the next value of the area being drawn, and gives what stood there; 0 at first. */
export function exchange(value: i32): i32 {
  const before = remembered[nextMemory];
  remembered[nextMemory++] = value;
  return before;
}

/** True if the area had another layout, which is never 0; all that it showed is then forgotten. */
export function beginArea(area: Area, end: Area, layout: i32): bool {
  nextMemory = area;
  if (exchange(layout) == layout) return false;
  remembered.clear(area + 1, end - area - 1);
  return true;
}

export function forgetScreen(): void {
  remembered[Area.Screen] = 0;
}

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
  const look = text | (pen.ink << 14) | (pen.paper << 19) | (pen.x << 24);
  if ((exchange(look) ^ look) | (exchange(value) ^ value)) paint(changetype<Bytes>(text), value);
  pen.y += pen.lineHeight;
}

/** Shows a label on the left of the pen's line, `labelWidth` wide, and a value on its right. */
export function printPair(label: Text, labelWidth: i32, text: Text, value: i32): void {
  const x = pen.x;
  const y = pen.y;
  const width = pen.width;
  pen.width = labelWidth;
  pen.align = Align.Left;
  print(label, value);
  movePen(x + labelWidth, y, width - labelWidth);
  pen.align = Align.Right;
  print(text, value);
  movePen(x, pen.y, width);
}

function paint(text: Bytes, value: i32): void {
  let y = pen.y;
  lineLength = 0;
  for (let index = 0; ; index++) {
    const code = text[index];
    if (code < /* space */ 0x20) {
      paintLine(y);
      if (!code) return;
      y += pen.lineHeight;
      lineLength = 0;
    } else if (code == /* % */ 0x25) {
      appendNumber(value);
    } else if (code == /* @ */ 0x40) {
      appendNumber(value / 60_000);
      append(/* : */ 0x3a);
      appendNumber((value / 1000) % 60, 10);
    } else if (code == /* $ */ 0x24) {
      appendNumber((value / 10) % 100, 10);
    } else if (code == /* # */ 0x23) {
      appendNumber(buttonOfJob[text[++index] - ZERO - 1] + 1);
    } else {
      append(code);
    }
  }
}

function append(code: i32): void {
  line[lineLength++] = code;
}

/** With a `leadingPower` of 10 there are always two digits. */
function appendNumber(value: i32, leadingPower: i32 = 1): void {
  let power = leadingPower;
  while (value / power >= 10) power *= 10;
  for (; power; power /= 10) append(ZERO + ((value / power) % 10));
}

function paintLine(y: i32): void {
  const large = pen.font == Font.Large;
  const glyphWidth = large ? 8 : 4;
  const glyphHeight = large ? 16 : 6;
  const width = min(lineLength, pen.width / glyphWidth) * glyphWidth;
  const spare = pen.width - width;
  const inset = min(pen.inset, spare);
  const left = pen.x + inset + (((spare - 2 * inset) * pen.align) >> 1);
  const above = (pen.lineHeight - glyphHeight + 1) >> 1;

  paintPaper(pen.x, y, left - pen.x, pen.lineHeight);
  paintPaper(left, y, width, above);
  for (let index = 0; index * glyphWidth < width; index++) {
    glyph(left + index * glyphWidth, y + above, pen.font, line[index], pen.ink, pen.paper);
  }
  paintPaper(left, y + above + glyphHeight, width, pen.lineHeight - glyphHeight - above);
  paintPaper(left + width, y, pen.x + pen.width - left - width, pen.lineHeight);
}

function paintPaper(x: i32, y: i32, width: i32, height: i32): void {
  if (width && height) fill(x, y, width, height, pen.paper);
}
