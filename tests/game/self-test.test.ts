import { expect, it } from "vitest";
import { Button1, Button4, Button8, Game, gameOf } from "../support/game.ts";
import { choose, openMenu } from "../support/menu.ts";
import { type Box, pixelsIn, readText } from "../support/pixels.ts";

const selfTest = () => choose(openMenu(gameOf()), "Self-test");

/** Where the eight buttons are shown, as they lie on the silkscreen. */
const DRAWING = [".4...8.", "2.3.6.7", ".1...5."];
const BOXES = [..."12345678"].map((number): Box => {
  const row = DRAWING.findIndex((line) => line.includes(number));
  return [12 + 15 * DRAWING[row].indexOf(number), 92 + 17 * row, 14, 16];
});

function litButtons(game: Game): string[] {
  const isLit = (box: Box) => pixelsIn(game.picture(), box)[0] >> 16 > 0x80;
  return BOXES.filter(isLit).map((box) => game.text(box));
}

it("draws a border on the outermost pixels", () => {
  const picture = selfTest().picture();
  const edges: Box[] = [
    [0, 0, 128, 1],
    [0, 159, 128, 1],
    [0, 0, 1, 160],
    [127, 0, 1, 160],
  ];
  expect(new Set(edges.flatMap((edge) => pixelsIn(picture, edge)))).toEqual(new Set([0xffffff]));
  expect(pixelsIn(picture, [1, 1, 126, 1])).not.toContain(0xffffff);
});

it("labels its red, green and blue bars", () => {
  const picture = selfTest().picture();
  const column = pixelsIn(picture, [16, 0, 1, 160]);
  const labels = [0xff0000, 0x00ff00, 0x0000ff].flatMap((rgb) => {
    const top = column.indexOf(rgb);
    return readText(picture, [0, top, 128, column.lastIndexOf(rgb) + 1 - top]);
  });
  expect(labels).toEqual(["Red", "Green", "Blue"]);
});

it("shows each of the eight buttons in its real place while it is down", () => {
  const game = selfTest();
  for (let button = 0; button < 8; button++) {
    expect(litButtons(game.press(1 << button))).toEqual([`${button + 1}`]);
    expect(litButtons(game.release(1 << button))).toEqual([]);
  }
});

it("is left by a long 4, whose release does nothing", () => {
  selfTest().hold(Button4, 800).wait(50).showsHud("Menu");
});

it("opens when 1 and 8 are held at power-up, and keeps the saved game", () => {
  const saved = gameOf("mode ultra").to(3000);
  const game = new Game(saved.stored(), { held: Button1 | Button8 }).to(2000);
  expect(litButtons(game)).toEqual(["1", "8"]);
  expect(litButtons(game.release(Button1 | Button8))).toEqual([]);
  game
    .hold(Button4, 520)
    .tap(Button4)
    .is({ ...saved.result, state: "paused" });
});

it.each([Button1, Button8])("does not open for one of the two", (held) => {
  new Game(null, { held }).to(100).showsHud("TETRIS 0");
});
