import { describe, expect, it } from "vitest";
import { Report } from "../../sim/tetris/contract.ts";
import { Flip, gameOf, Hard, LimitLeft, LimitRight } from "../support/game.ts";
import { forSeeds } from "../support/random-play.ts";
import { cellsOf, LETTERS, rows, times } from "../support/shapes.ts";

// As the rules give them, with y down.
// prettier-ignore
const [FROM_0, FROM_1] = [
  [[0, -1], [1, -1], [-1, -1], [1, 0], [-1, 0]],
  [[1, 0], [1, -2], [1, -1], [0, -2], [0, -1]],
];
const KICKS = [FROM_0, FROM_1, FROM_0.map(([x, y]) => [-x, -y]), FROM_1.map(([x, y]) => [-x, y])];

it("takes the first offset that fits, for every piece and rotation among random cells", () => {
  const taken = new Set<string>();
  forSeeds(700, (random) => {
    const [letter, from] = [random.pick(LETTERS), random.below(4)];
    const board = times(20, "").map(() =>
      times(10, "").map((): string => (random.below(4) ? "." : "X")),
    );
    for (const [x, y] of cellsOf(letter, from)) board[10 + y][3 + x] = ".";

    const to = (from + 2) % 4;
    const offsets = [[0, 0], ...KICKS[from].slice(0, letter === "I" ? 1 : 5)];
    const index = offsets.findIndex(([dx, dy]) =>
      cellsOf(letter, to).every(([x, y]) => board[10 + y + dy][3 + x + dx] === "."),
    );
    const [dx, dy] = offsets[index] ?? [0, 0];
    gameOf(`mode marathon; active ${letter} ${from} 3 10`, rows(board.map((row) => row.join(""))))
      .set(Flip)
      .has(`${letter} ${index < 0 ? from : to} ${3 + dx} ${10 + dy}`);
    taken.add(`${from} ${index}`);
  });
  expect(taken.size, "each offset, and refusal, from each rotation").toBeGreaterThanOrEqual(24);
});

it.each(["classic", "arcade", "five"])("is not in %s", (mode) => {
  gameOf(`mode ${mode}; active T 0 3 5`).tap(Flip).has("T 0 3 5");
});

it("made in a flash turns the next piece", () => {
  const game = gameOf("mode marathon; pieces T; active I 0 6 18", rows("XXXXXX...."));
  game.taps(Hard, Flip).wait(150).has("T 2 3 -1");
});

it("makes a T-spin", () => {
  const game = gameOf(
    "mode marathon; active T 0 3 17",
    rows("XXXX......", "XXX...XXXX", "XXXX.XXXXX"),
  );
  game.taps(Flip, Hard).is({ lines: 2, score: 1200 });
});

describe("the limit switches", () => {
  const start = (extras: string) =>
    gameOf(`mode marathon; setting extra-buttons ${extras}; pieces T J`);

  it("hold and flip with Extra btns, and otherwise do nothing", () => {
    start("on").taps(LimitLeft, LimitRight).has("J 2 3 -1").is({ hold: "T" });
    start("off").taps(LimitLeft, LimitRight).has("T 0 3 -1").is({ hold: null });
  });

  it("are debounced, and reported as they counted", () => {
    start("on").bounce(LimitRight, 10).wait(20).has("T 2 3 -1");
    const { step } = start("off").cart.exports;
    const reports = [LimitLeft, 0, LimitRight].map((inputs) => step(inputs));
    expect(reports).toEqual([
      Report.LimitLeft,
      Report.LimitLeft,
      Report.LimitLeft | Report.LimitRight,
    ]);
  });
});
