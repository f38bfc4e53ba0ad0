// The other tests read the screen with the very fonts and colours that drew it, so they would pass
// with every glyph mirrored. These compare the panels with stored pictures.
import { describe, test } from "vitest";
import { Colour, Font, SCREEN_HEIGHT, SCREEN_WIDTH } from "../../sim/tetris/contract.ts";
import { CONTROLLERS } from "../../boards/index.ts";
import { Screen } from "../../sim/console/screen.ts";
import { Press, probeBoard } from "../firmware/probe.ts";
import { booted, gameBoard, tap } from "../firmware/support.ts";
import { blockOf, Button2, Button3, Button4, Button5, Button6, doomed } from "../support/game.ts";
import { GameOnBoard } from "../support/hosts.ts";
import { choose, openMenu, select } from "../support/menu.ts";
import { expectGolden } from "./golden.ts";
import { sampleOf } from "../support/sweep.ts";

const STACK = "row J.......OO; row JJJSS.T.OO; row ZZSSLTTTI.";
const FOUR_ROWS = `active I 1 7 10; row L.........; ${"row XXXXXXXXX.;".repeat(4)}`;
const hardDrop = (game) => game.hold(Button5, 520);

/** Each screen's set-up lines, and the presses that reach it. */
const SCREENS = {
  classic: [`pieces L; ${STACK}`, (game) => game.tap(Button3).wait(1500)],
  "classic-paused": [`pieces L; ${STACK}`, (game) => game.tap(Button4)],
  "classic-over": [doomed(), (game) => game.tap(Button5)],
  marathon: [
    `mode marathon; setting stats on; setting previews 5; ${STACK}`,
    (game) => game.hold(Button4, 300).wait(1000),
  ],
  "call-out": [`mode ultra; ${FOUR_ROWS}`, hardDrop],
  patterns: [`mode arcade; setting patterns on; ${STACK}`, (game) => game.wait(900)],
  five: ["mode five", (game) => game.tap(Button6)],
  countdown: ["mode dig; setting countdown on", (game) => game.wait(100)],
  practice: [`mode practice; setting hint on; ${STACK}`, (game) => game.wait(500)],
  versus: ["mode versus; level 10", (game) => game.wait(6000)],
  link: ["mode link", (game) => game.wait(100)],
  paused: [`mode sprint; ${FOUR_ROWS}`, (game) => hardDrop(game).tap(Button4)],
  result: [doomed("marathon"), (game) => game.tap(Button5)],
  menu: ["mode marathon; level 7", openMenu],
  records: [doomed("marathon"), (game) => choose(openMenu(game.tap(Button5)), "Records")],
  settings: ["", (game) => choose(openMenu(game), "Settings")],
  "settings-end": ["", (game) => select(choose(openMenu(game), "Settings"), "Defaults")],
  remap: ["", (game) => choose(openMenu(game), "Remap").tap(Button6)],
  "self-test": ["", (game) => choose(openMenu(game), "Self").press(Button2)],
};

describe.each(CONTROLLERS)("$name", (board) => {
  const panel = board.panel.controller.toLowerCase();

  const names = Object.keys(SCREENS);

  test.each(board.panel.scale === 1 ? names : sampleOf(names, 6))("%s", (name) => {
    const [setUp, play] = SCREENS[name];
    const game = new GameOnBoard(board, blockOf(setUp));
    play(game);
    // This holds the simulator to the same pixels. The self-test's border is each panel's own.
    if (name !== "self-test") game.picture();
    expectGolden(`${panel}/${name}`, game.device.picture());
  });

  test("no-cart", () => {
    const device = gameBoard({}, board);
    device.write("cart_flash", device.read("cart_flash").fill(0xff));
    device.run(600);
    expectGolden(`${panel}/no-cart`, device.picture());
  });

  test("trap", () => {
    const device = booted(probeBoard({}, board));
    tap(device, Press.StoreOutOfBounds, 400);
    // The last row of text has the cart's CRC and addresses, which change with the operations.
    const { width, height, rgba } = device.picture();
    const kept = (height * (SCREEN_HEIGHT - 16)) / SCREEN_HEIGHT;
    expectGolden(`${panel}/trap`, { width, height: kept, rgba: rgba.slice(0, 4 * width * kept) });
  });
});

test("every glyph of both fonts", () => {
  const screen = new Screen();
  screen.fill(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, Colour.Background);
  for (let index = 0; index < 96; index++) {
    const [column, row, code] = [index % 16, index >> 4, 0x20 + index];
    screen.glyph(column * 8, row * 16, Font.Large, code, Colour.White, Colour.Background);
    screen.glyph(column * 8, 104 + row * 8, Font.Small, code, Colour.Yellow, Colour.Background);
  }
  expectGolden("fonts", screen.picture);
});
