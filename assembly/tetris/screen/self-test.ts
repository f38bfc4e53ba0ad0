// Shows at a glance whether the panel is shifted, its colours are swapped or a button is dead.
import { BUTTON_COUNT, Colour, Font } from "rdc-tetris/console";
import { input } from "../input/inputs";
import { SELF_TEST } from "./menu-words";
import { Align, movePen, pen, print, Text, useFont } from "./text";
import { NUMBER } from "./words";

const LEFT = 12;
const WIDTH = 104;
const BUTTONS_TOP = 92;
const BUTTON_SIZE = 23;
const BUTTON_PITCH = 27;

export function drawSelfTest(): void {
  movePen(LEFT, 4, WIDTH);
  pen.align = Align.Centre;
  useFont(Font.Large, Colour.White);
  print(SELF_TEST);

  pen.y += 4;
  pen.lineHeight = 20;
  drawBar(ascii("Red"), Colour.PureRed, Colour.White);
  drawBar(ascii("Green"), Colour.PureGreen, Colour.Background);
  drawBar(ascii("Blue"), Colour.PureBlue, Colour.White);

  pen.lineHeight = BUTTON_SIZE;
  for (let button = 0; button < BUTTON_COUNT; button++) {
    const down = input.debounced & (1 << button);
    const x = LEFT + (button & 3) * BUTTON_PITCH;
    movePen(x, BUTTONS_TOP + (button >> 2) * BUTTON_PITCH, BUTTON_SIZE);
    pen.paper = down ? Colour.Yellow : Colour.Panel;
    pen.ink = down ? Colour.Background : Colour.White;
    print(NUMBER, button + 1);
  }

  movePen(LEFT, pen.y + 5, WIDTH);
  useFont(Font.Small, Colour.Dim);
  pen.paper = Colour.Background;
  print(ascii("HOLD BUTTON #4 TO LEAVE"));
}

function drawBar(label: Text, colour: Colour, ink: Colour): void {
  pen.paper = colour;
  pen.ink = ink;
  print(label);
}
