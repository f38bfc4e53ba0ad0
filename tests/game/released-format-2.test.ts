// These files are what users of format 2 have stored. Never remake them: make the code read them.
// If a change makes the replay end otherwise, raise REVISION and freeze the cart that it was made on.
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { Mode, Side } from "../../sim/tetris/contract.ts";
import { recordsOf } from "../../sim/tetris/records.ts";
import { resultOfScript } from "../script/support.ts";
import { Game } from "../support/game.ts";

const fixture = (name: string) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));
const upTo = (count: number) => [...Array(count).keys()];

it("a save of a match opens whole", () => {
  const game = new Game(fixture("save-2.bin")).has("Z 0 3 -1");
  game.is({ mode: "versus", state: "paused", level: 7, score: 13366, lines: 11, playedMs: 15002 });
  game.is({ pieces: 36, finesse: 43, hold: "L", next: ["T", "I", "J", "O"] });
  expect(game.result.board.slice(-4)).toEqual([
    "TTTLLLZOO.",
    "LLLLIOOOO.",
    "XXXXXXXX.X",
    "XXXXXXXX.X",
  ]);

  const { setting, buttonFor, waitingFor, opponentPiece, isOtherCellFilled } = game.cart.exports;
  expect(upTo(14).map((which) => setting(which))).toEqual([
    167, 0, 250, 1, 0, 0, 0, 33, 100, 4, 0, 50, 0, 1,
  ]);
  expect(upTo(8).map((job) => buttonFor(job))).toEqual([5, 1, 2, 3, 4, 0, 6, 7]);
  expect(
    [Mode.Classic, Mode.Sprint, Mode.Dig, Mode.Versus].map((mode) => recordsOf(game.cart, mode)),
  ).toEqual([
    [900, 300, 0, 0, 0],
    [40613, 0, 0, 0, 0],
    [31000, 32000, 33000, 34000, 35000],
    [12, 6, 0, 0, 0],
  ]);
  expect([waitingFor(Side.Player), opponentPiece()]).toEqual([3, 6]);
  expect(upTo(10).filter((x) => !isOtherCellFilled(x, 19))).toEqual([7]);
});

it("a downloaded game that goes through the menu replays", () => {
  const result = resultOfScript(fixture("replay-2.txt"));
  expect(result).toMatchObject({
    mode: "dig",
    score: 1758,
    lines: 11,
    playedMs: 11768,
    finesse: 25,
  });
  expect(result.next).toEqual(["I", "S", "S"]);
  expect(result.board.slice(-2)).toEqual(["XXX.XXXXXX", ".XXXXXXXXX"]);
});
