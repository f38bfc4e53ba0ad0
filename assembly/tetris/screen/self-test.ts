// Shows at a glance whether the panel is shifted, its colours are swapped or a button is dead.
import { BUTTON_COUNT, Colour, Font } from "rdc-tetris/console";
import { FORMAT, MENU, TEST_BAR, TEST_HINT } from "../declared/words";
import { input } from "../input/inputs";
import { Align, movePen, pen, print, Text, useFont } from "./text";

const LEFT = 12;
const WIDTH = 104;
const BUTTONS_TOP = 92;
const BUTTON_SIZE = 23;
const BUTTON_PITCH = 27;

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

  pen.lineHeight = BUTTON_SIZE;
  for (let button = 0; button < BUTTON_COUNT; button++) {
    const down = input.debounced & (1 << button);
    const x = LEFT + (button & 3) * BUTTON_PITCH;
    movePen(x, BUTTONS_TOP + (button >> 2) * BUTTON_PITCH, BUTTON_SIZE);
    pen.paper = down ? Colour.Yellow : Colour.Panel;
    pen.ink = down ? Colour.Background : Colour.White;
    print(FORMAT.number, button + 1);
  }

  movePen(LEFT, pen.y + 5, WIDTH);
  useFont(Font.Small, Colour.Dim);
  pen.paper = Colour.Background;
  print(TEST_HINT.leave);
}

function drawBar(label: Text, colour: Colour, ink: Colour): void {
  pen.paper = colour;
  pen.ink = ink;
  print(label);
}
