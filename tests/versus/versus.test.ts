import { describe, expect, it } from "vitest";
import { BlockKind, Mode, Notice, Piece, Report, Side } from "../../sim/tetris/contract.ts";
import { Playback } from "../../sim/console/playback.ts";
import { recordBotGame } from "../../sim/tetris/bot/record.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { blockOf, Button5, Cw, Game, gameOf, Hard, Left, Pause, Retry } from "../support/game.ts";
import { change, choose, openMenu } from "../support/menu.ts";
import { forSeeds } from "../support/random-play.ts";
import { seal, setBit } from "../support/save-block.ts";
import { rows, times } from "../support/shapes.ts";
import { otherBoard } from "./boards.ts";

const WELL = "XXXXXXXXX.";
const FLASH_MS = 150;

const versus = (...setUp: string[]) => gameOf("mode versus", ...setUp);
const waiting = ({ cart }: Game) => [Side.Player, Side.Other].map(cart.exports.waitingFor);
const sentBy = (game: Game) => waiting(game)[1];
const garbage = (game: Game) => game.result.board.filter((row) => row.includes("X"));
const cellsOfOther = ({ cart }: Game) => otherBoard(cart).join("").replaceAll(".", "").length;

/** An upright I above a well of so many rows, which stands on a row that stays. */
const overWell = (depth: number) =>
  versus("active I 1 7 0", rows([...times(depth, WELL), ".XXXXXXXXX"]));

function attacked(game: Game, ...attacks: number[]) {
  for (const size of attacks) game.cart.exports.attack(Side.Player, size);
  return game;
}

/** Buries the opponent while the player's piece falls. */
function win(game: Game) {
  game.cart.exports.attack(Side.Other, 32);
  while (game.result.state !== "game-over") game.wait(100);
  return game.is({ won: true });
}

describe("what a clear sends", () => {
  it.each([
    [1, 0],
    [2, 1],
    [3, 2],
    [4, 4],
  ])("%i rows: %i", (cleared, sent) => {
    expect(sentBy(overWell(cleared).tap(Hard).is({ lines: cleared }))).toBe(sent);
  });

  it.each([
    [1, "XX.XXXXXX."],
    [2, "XX.XXXXXXX"],
  ])("a T-spin of %i: twice as many", (cleared, floor) => {
    const game = versus("active T 1 1 17", rows(["XX........", "X...XXXXXX", floor]));
    expect(sentBy(game.taps(Cw, Hard).is({ lines: cleared }))).toBe(2 * cleared);
  });

  it("full rows of a script count at the first lock, however far below it", () => {
    const game = versus(rows([...times(6, WELL), ...times(2, "XXXXXXXXXX")]));
    expect(sentBy(game.tap(Hard).wait(FLASH_MS).tap(Hard).is({ lines: 2 }))).toBe(1);
  });

  it("a perfect clear: 10", () => {
    expect(sentBy(versus("active I 1 7 0", rows(times(4, WELL))).tap(Hard))).toBe(10);
  });

  it("back-to-back: 1 more, and the n-th in a row (n - 1) / 2 more", () => {
    const sent = (stack: string[], piece: string, presses: number[]) => {
      const game = versus(`pieces ${times(5, piece).join(" ")}`, rows(stack));
      return times(4, "").map(() => {
        const before = sentBy(game);
        return sentBy(game.taps(...presses).wait(FLASH_MS)) - before;
      });
    };
    expect(sent(times(17, "XXXXX.XXXX"), "I", [Cw, Hard])).toEqual([4, 5, 6, 6]);
    expect(sent(times(9, "XXXX..XXXX"), "O", [Hard])).toEqual([1, 1, 2, 2]);
  });
});

describe("waiting garbage", () => {
  it("is cancelled first, and does not rise at a clear", () => {
    const game = attacked(overWell(4), 1, 2).tap(Hard);
    expect(waiting(game)).toEqual([0, 1]);
    const outdone = attacked(overWell(4), 6).tap(Hard).wait(FLASH_MS);
    expect(waiting(outdone)).toEqual([2, 0]);
    expect(garbage(outdone)).toHaveLength(1);
  });

  it("rises 8 rows at a lock, with one hole column for each attack", () => {
    const holesSeen = new Set<number>();
    let differ = 0;
    for (let seed = 1; seed <= 30; seed++) {
      const game = attacked(versus(`seed ${seed}`), 3, 7).tap(Hard);
      expect([garbage(game).length, waiting(game)[0]]).toEqual([8, 2]);
      const risen = garbage(game.tap(Hard));
      for (const row of risen) expect(row).toMatch(/^X*\.X*$/);
      expect(risen).toEqual([...times(3, risen[0]), ...times(7, risen[3])]);
      differ += Number(risen[0] !== risen[3]);
      holesSeen.add(risen[0].indexOf(".")).add(risen[3].indexOf("."));
    }
    expect(holesSeen.size).toBe(10);
    expect(differ).toBeGreaterThan(20);
  });

  it("costs no press, not even in the step after it rose", () => {
    const risen = (inputs: number) => attacked(versus("pieces O T"), 2).set(Hard).set(inputs);
    risen(Left).has("T 0 2 -1");
    risen(Button5).wait(20).set(0).has("T 0 3 0");
    const buried = attacked(versus(rows(times(15, "X........."))), 6).set(Hard);
    expect(buried.set(Left).wait(10).stepsWith(Report.GameOver)).toEqual([2]);
  });

  it("ends the game if it lifts the stack over the top", () => {
    const game = attacked(versus(rows(times(15, "X........."))), 6).tap(Hard);
    game.is({ state: "game-over", won: false });
    expect(game.cart.exports.notice()).toBe(Notice.Lost);
  });

  it("does not follow the player into another mode", () => {
    const game = choose(change(openMenu(attacked(versus(), 4)), "Mode", "marathon"), "Start");
    expect(garbage(game.tap(Hard).is({ mode: "marathon", pieces: 1 }))).toEqual([]);
  });

  it("stops at 32 rows", () => {
    expect(waiting(attacked(versus(), 30, 10, 10))[0]).toBe(32);
  });
});

describe("the opponent", () => {
  it("gets the player's pieces", () => {
    const dealt = (next: (game: Game) => string) => {
      const game = versus("seed 9; level 10");
      return times(9, "").map(() => next(game));
    };
    const own = dealt((game) => [game.active![0], game.tap(Hard)][0] as string);
    const its = dealt(
      (game) => [Piece[game.cart.exports.opponentPiece()], game.wait(300)][0] as string,
    );
    expect(its).toEqual(own);
  });

  it("plays at its level's pace, while gravity stays that of level 1", () => {
    const game = versus("level 10; pieces T").wait(999).has("T 0 3 -1").wait(1).has("T 0 3 0");
    expect(cellsOfOther(game.is({ level: 10 }))).toBe(3 * 4);
    expect(cellsOfOther(versus("level 1").wait(4001))).toBe(4);
  });

  it("stands still in a pause", () => {
    expect(cellsOfOther(versus("level 10").tap(Pause).wait(5000))).toBe(0);
  });

  it("takes garbage on its own board", () => {
    const game = overWell(4).tap(Hard).to(4000);
    expect(cellsOfOther(game)).toBe(4 + 4 * 9);
  });

  it("beats a player who does nothing", () => {
    const game = versus("level 10").wait(120_000).is({ state: "game-over", won: false });
    expect(garbage(game).length).toBeGreaterThan(10);
  });

  it("has ten levels", () => {
    expect(() => versus("level 11")).toThrow(/10/);
  });
});

it("Records keeps the wins and the highest level beaten, through a power cut", () => {
  const records = ({ cart }: Game) => [0, 1].map((at) => cart.exports.recordOf(Mode.Versus, at));
  const first = win(versus("level 7"));
  expect(first.stepsWith(Report.Win)).toHaveLength(1);
  expect(records(first)).toEqual([1, 7]);
  const second = win(first.tap(Retry));
  expect(records(second.tap(Retry).wait(300_000).is({ won: false }))).toEqual([2, 7]);

  const lower = versus("level 3");
  lower.cart.loadPreferences(second.stored());
  expect(records(new Game(win(lower).stored()))).toEqual([3, 7]);
});

it("a saved match goes on as it would have, wherever it is cut", () => {
  const sight = (game: Game) => [game.result, otherBoard(game.cart), waiting(game)];
  for (let at = 6000; at < 12_000; at += 137) {
    const game = versus("level 10; seed 4").to(at);
    game.cart.exports.attack(Side.Other, 3);
    attacked(game, 2, 1).tap(Pause);
    const resumed = new Game(game.stored(), { seed: 99 });
    expect(sight(resumed)).toEqual(sight(game));
    for (const side of [game, resumed]) side.taps(Pause, Hard).wait(15_000).tap(Hard);
    expect(sight(resumed)).toEqual(sight(game));
  }
});

it("a recorded match replays to the same end", () => {
  const [played, replayed] = [loadCart(), loadCart()];
  const replay = recordBotGame(played, blockOf("mode versus; level 5"), { maxSteps: 600_000 });
  new Playback(replayed, replay).runTo(replay.end);
  expect(resultOf(replayed)).toMatchObject({ state: "game-over", won: true });
  expect(replayed.save(BlockKind.Snapshot)).toEqual(played.save(BlockKind.Snapshot));
});

it.each([Mode.Versus, Mode.Link])(
  "newGame(%i) begins the other side as its snapshot does",
  (mode) => {
    const [begun, replayed] = [loadCart(), loadCart()];
    begun.start(null, 7);
    begun.exports.newGame(mode);
    replayed.start(begun.save(BlockKind.Snapshot));
    const [one, other] = [begun, replayed].map((cart) => {
      const sent = [];
      cart.onTransmit = (byte) => sent.push(byte);
      for (let step = 0; step < 20_000; step++) cart.step(0);
      return { sent, board: otherBoard(cart), block: cart.save(BlockKind.Snapshot) };
    });
    expect(one).toEqual(other);
  },
);

it("a saved match with wild bits in the opponent's section plays on, or is dropped", () => {
  const good = attacked(versus("level 10").wait(5000), 3).stored();
  const end = 8 * good.findLastIndex(Boolean);
  let taken = 0;
  forSeeds(100, (random) => {
    const block = good.slice();
    for (let bits = 0; bits < 60; bits++) setBit(block, end - random.below(390), random.below(2));
    const game = new Game(seal(block));
    taken += Number(game.result.playedMs > 0);
    game.taps(Pause, Hard).wait(3000).picture();
    expect(game.result.mode).toBe("versus");
  });
  expect(taken).toBeGreaterThan(50);
});
