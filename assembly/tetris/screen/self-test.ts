// Shows at a glance whether the panel is shifted, its colours are swapped or a button is dead.
import { BUTTON_COUNT, Colour, Font } from "rdc-tetris/console";
import { buttonColumn, buttonRow } from "../declared/tables";
import { FORMAT, MENU, TEST_BAR, TEST_HINT } from "../declared/words";
import { input } from "../input/inputs";
import { Align, movePen, pen, print, Text, useFont } from "./text";

const LEFT = 12;
const WIDTH = 104;
const BUTTONS_TOP = 92;
const BUTTON_WIDTH = 14;
const BUTTON_HEIGHT = 16;
const HINT_TOP = 148;

export function drawSelfTest(): void {
  movePen(LEFT, 4, WIDTH);
  pen.align = Align.Centre;
  useFont(Font.Large, Colour.White);
  print(MENU.selfTest);

  pen.y += 4;
  pen.lineHeight = 20;
  drawBar(TEST_BAR.red, Colour.PureRed, Colour.White);
  drawBar(TEST_BAR.green, Colour.PureGreen, Colour.Background);
  drawBar(TEST_BAR.blue, Colour.PureBlue, Colour.White);

  pen.lineHeight = BUTTON_HEIGHT;
  for (let button = 0; button < BUTTON_COUNT; button++) {
    const down = input.debounced & (1 << button);
    const x = LEFT + buttonColumn(button) * (BUTTON_WIDTH + 1);
    movePen(x, BUTTONS_TOP + buttonRow(button) * (BUTTON_HEIGHT + 1), BUTTON_WIDTH);
    pen.paper = down ? Colour.Yellow : Colour.Panel;
    pen.ink = down ? Colour.Background : Colour.White;
    print(FORMAT.number, button + 1);
  }

  movePen(LEFT, HINT_TOP, WIDTH);
  useFont(Font.Small, Colour.Dim);
  pen.paper = Colour.Background;
  print(TEST_HINT.leave);
}

function drawBar(label: Text, colour: Colour, ink: Colour): void {
  pen.paper = colour;
  pen.ink = ink;
  print(label);
}
