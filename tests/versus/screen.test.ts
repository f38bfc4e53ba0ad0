import { expect, it } from "vitest";
import { Colour, Side } from "../../sim/tetris/contract.ts";
import type { Cart } from "../../sim/tetris/tetris-host.ts";
import { PALETTE_RGB } from "../../assembly/console/art/palette.ts";
import { type Picture, pixelAt } from "../../sim/console/picture.ts";
import { Random } from "../../sim/console/random.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { Button4, gameOf, Hard, Pause, Retry } from "../support/game.ts";
import { choose, menuRows, openMenu } from "../support/menu.ts";
import { BOARD, firstDifference, readText } from "../support/pixels.ts";
import { grid, otherBoard } from "./boards.ts";
import { Pair } from "./pair.ts";

const dot = (picture: Picture, x: number, y: number) => pixelAt(picture, 104 + 2 * x, 63 + 2 * y);
const shownBoard = (picture: Picture) =>
  grid((x, y) => dot(picture, x, y) === PALETTE_RGB[Colour.White]);
const meter = (picture: Picture) =>
  grid((_, y) => dot(picture, -1, y) === PALETTE_RGB[Colour.Red]).filter((row) => row[0] === "#");

function lastLine(cart: Cart) {
  cart.exports.draw();
  return readText(cart.screen.picture, BOARD).at(-1);
}

it("the margin shows the opponent's board and the waiting rows, at every moment", () => {
  const game = gameOf("mode versus; level 10; setting stats on; setting previews 5");
  let most = 0;
  while (game.wait(70).now < 19_000) {
    const waiting = game.cart.exports.waitingFor(Side.Player);
    expect(shownBoard(game.picture())).toEqual(otherBoard(game.cart));
    expect(meter(game.picture())).toHaveLength(Math.min(waiting, 20));
    most = Math.max(most, waiting);
  }
  expect(most).toBeGreaterThan(4);
});

it("a win is shown, and Records has it", () => {
  const game = gameOf("mode versus; level 9");
  game.cart.exports.attack(Side.Other, 32);
  expect(game.wait(5000).text(BOARD)).toMatch(/WINS 1 YOU WIN$/);
  expect(menuRows(choose(openMenu(game), "Records"))).toEqual(["Mode Versus", "Wins 1", "Level 9"]);
});

it("Link says why it stands still", () => {
  const pair = new Pair();
  const said = () => [pair.a, pair.b].map(({ cart }) => lastLine(cart));
  expect(said()).toEqual(["SEEKING A RIVAL", "SEEKING A RIVAL"]);
  pair.connect().a.tap(Pause);
  pair.wait(200);
  expect(said()[1]).toBe("RIVAL PAUSED");
  pair.a.tap(Pause);
  pair.wait(200).isCut = true;
  pair.wait(3100);
  expect(said()).toEqual(["LINK LOST", "LINK LOST"]);
  pair.isCut = false;
  pair.a.dropAll();
  pair.wait(2000);
  expect(said()).toEqual(["YOU LOSE", "YOU WIN"]);
});

it("drawn in slices through matches and rematches, the picture equals one drawn afresh", () => {
  const [random, afresh] = [new Random(1), loadCart()];
  const pair = new Pair("seed 1; setting previews 5; setting stats on");
  const { cart, exports } = pair.a;
  pair.b.letBotPlay(12);
  const notices = new Set<string>();
  for (let turn = 0; turn < 300; turn++) {
    if (exports.notice() && random.below(9) === 0) random.pick([pair.a, pair.b]).tap(Retry);
    else if (random.below(4) === 0) pair.a.tap(random.below(20) ? Hard : Button4);
    for (let slices = 0; slices < 20; slices++) pair.wait(random.below(12)).a.exports.drawSlice();
    while (exports.drawSlice());
    afresh.restore(cart.snapshot());
    afresh.exports.draw();
    expect(firstDifference(cart.screen.picture, afresh.screen.picture)).toBeUndefined();
    notices.add(pair.a.notice);
  }
  expect([...notices]).toEqual(expect.arrayContaining(["Seeking", "None", "Lost"]));
});
