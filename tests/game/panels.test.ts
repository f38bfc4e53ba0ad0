// What surrounds the board in each mode, and what covers it.
import { describe, expect, it } from "vitest";
import { pixelAt } from "../../sim/console/picture.ts";
import { blockOf, Click, Cw, Game, gameOf, Hard, Hold, MODE_NAMES } from "../support/game.ts";
import { doomed, Pause } from "../support/game.ts";
import { BACKGROUND, BOARD, HUD, LEFT_MARGIN, letterOfColour } from "../support/pixels.ts";
import { type Box, pixelsIn, RIGHT_MARGIN } from "../support/pixels.ts";
import { withFields } from "../support/save-block.ts";
import { cellsOf, LETTERS, rows, times } from "../support/shapes.ts";

const margins = (game: Game) => `${game.text(LEFT_MARGIN)} ${game.text(RIGHT_MARGIN)}`.trim();

/** The top left corners and the size of the square blocks of a piece's colour. */
function blocksIn(game: Game, [left, top, width, height]: Box, letter: string) {
  const picture = game.picture();
  const has = (x: number, y: number) => y >= 0 && letterOfColour(pixelAt(picture, x, y)) === letter;
  const corners: number[][] = [];
  for (let y = top; y < top + height; y++) {
    for (let x = left; x < left + width; x++) {
      if (has(x, y) && !has(x - 1, y) && !has(x, y - 1)) corners.push([x, y]);
    }
  }
  let size = 0;
  while (corners.length && has(corners[0][0] + size, corners[0][1])) size++;
  const xs = corners.map(([x]) => x);
  return { corners, size, left: Math.min(...xs), right: Math.max(...xs) + size };
}

function expectShape({ corners }: { corners: number[][] }, letter: string, pitch: number): void {
  const relative = (cells: number[][]) => cells.map(([x, y]) => [x - cells[0][0], y - cells[0][1]]);
  expect(relative(corners)).toEqual(
    relative(cellsOf(letter, 0).map(([x, y]) => [x * pitch, y * pitch])),
  );
}

describe.each(MODE_NAMES)("%s", (mode) => {
  const withScore = () =>
    new Game(withFields(blockOf(doomed(mode)), { score: 4321, lines: 23, playedMs: 61_000 }));

  it("says Paused and Game Over with the score, and hints at the menu in the margin", () => {
    const game = withScore().taps(Click, Pause).showsHud("Paused 4321");
    expect(margins(game)).toContain("HOLD BTN 3 FOR MENU");
    game.taps(Pause, Hard).showsHud("Game Over 4321");
    expect(margins(game)).toContain("HOLD BTN 3 FOR MENU");
  });

  if (mode === "classic") return;

  it("has a panel with the figures, and gives the board back", () => {
    const game = withScore().tap(Click, 1);
    const board = pixelsIn(game.picture(), BOARD);
    const level = mode === "five" ? 1 : 3;
    const figures = [mode, "SCORE 4321", "ROWS 23", `LEVEL ${level}`, "TIME 1:01.25"];
    const panel = game.tap(Pause, 251).text(BOARD).toUpperCase();
    for (const figure of [...figures, "BEST -"]) expect(panel).toContain(figure.toUpperCase());
    expect(pixelsIn(game.press(Pause).picture(), BOARD)).toEqual(board);

    const result = game
      .press(Hard, game.now + 1)
      .text(BOARD)
      .toUpperCase();
    const best = mode === "sprint" ? "BEST -" : "BEST 4321 NEW RECORD!";
    for (const figure of [...figures, best]) expect(result).toContain(figure.toUpperCase());
  });
});

it.each(MODE_NAMES)(
  "%s points to Stats in its pause if it hides the score it is played for",
  (mode) => {
    const pauseOf = (lines: string) => gameOf(`mode ${mode}; ${lines}`).tap(Pause).text(BOARD);
    const hint = "FOR A LIVE SCORE TURN ON STATS";
    expect(pauseOf("setting stats off").includes(hint)).toBe(["marathon", "ultra"].includes(mode));
    expect(pauseOf("setting stats on")).not.toContain(hint);
  },
);

it("Link says Waiting while it seeks, and Paused only when the player pauses", () => {
  const game = gameOf("mode link").wait(100).showsHud("Waiting 0");
  game.tap(Pause).showsHud("Paused 0").tap(Pause).showsHud("Waiting 0");
});

it("a win has a word of its own", () => {
  const game = new Game(withFields(blockOf("mode ultra"), { playedMs: 119_999, score: 50 }));
  game.to(1).showsHud("Finish! 50");
});

describe("play is bare", () => {
  it.each(["marathon", "practice"])("%s has no text, and nothing in its margins", (mode) => {
    const game = gameOf(`mode ${mode}`).taps(Hard, Hold);
    expect(game.text()).toBe("");
    for (const margin of [LEFT_MARGIN, RIGHT_MARGIN]) {
      expect(new Set(pixelsIn(game.picture(), margin))).toEqual(new Set([BACKGROUND]));
    }
  });

  it.each(LETTERS)(
    "row zero shows %s as a preview, and smaller at the far left when held",
    (letter) => {
      const other = letter === "I" ? "T" : "I";
      const game = gameOf(`mode marathon; pieces O ${letter} ${other}`);
      const [first, second] = [blocksIn(game, HUD, letter), blocksIn(game, HUD, other)];
      expectShape(first, letter, 7);
      expectShape(second, other, 7);
      expect(first.right).toBeLessThan(second.left);
      expect(
        Math.abs(first.left + first.right + second.left + second.right - 4 * 64),
      ).toBeLessThanOrEqual(2);

      const holding = gameOf(`mode marathon; pieces ${letter} ${`${other} `.repeat(4)}`).taps(
        Hold,
        Hard,
      );
      const held = blocksIn(holding, HUD, letter);
      expectShape(held, letter, held.size + 1);
      expect(held.size).toBeLessThan(first.size);
      expect(held.right).toBeLessThan(29);
    },
  );
});

it("Arcade always shows score, rows, level and its preview", () => {
  const game = gameOf("mode arcade; level 4; active I 0 6 18; pieces T Z", rows("XXXXXX...."));
  game.tap(Hard).showsHud("TETRIS 400").wait(2000);
  expect(margins(game)).toBe("NEXT LEVEL 4 ROWS 1");
  expectShape(blocksIn(game, RIGHT_MARGIN, "Z"), "Z", 5);
});

it("Five shows how to start, and the replacements left", () => {
  const game = gameOf("mode five").showsHud("TETRIS 0");
  expect(margins(game)).toBe("SWAPS 3 DROP TO START");
  game.tap(Click);
  for (const left of [2, 1, 0, 0]) expect(margins(game.tap(Hold))).toBe(`SWAPS ${left}`);
});

describe("a call-out stands beside the board, and goes again", () => {
  const WELL = times(4, "XXXXXXXXX.");
  const O_WELL = times(4, "XXXX..XXXX");

  it.each([
    ["TETRIS", `active I 1 7 16; pieces T; ${rows("X.........", WELL)}`, [Hard], ["X........."]],
    ["ALL CLEAR!", `active I 1 7 16; pieces T; ${rows(WELL)}`, [Hard], []],
    [
      "T-SPIN",
      `active T 1 3 17; pieces T; ${rows("XXXX......", "XXX...XXXX", "XXXX.XXXXX")}`,
      [Cw, Hard],
      ["XXXX......"],
    ],
    ["COMBO X2", `pieces O O T; ${rows("X.........", O_WELL)}`, [Hard, Hard], ["X........."]],
  ])("%s", (callOut, setUp, inputs, left) => {
    const game = gameOf("mode marathon; setting ghost off", setUp);
    for (const input of inputs) game.tap(input).wait(150);
    expect(margins(game)).toBe(callOut);
    game.shows(...left, "T 0 3 -1");
    expect(margins(game.wait(2000))).toBe("");
  });

  it("but not in Classic", () => {
    expect(margins(gameOf("active I 1 7 16", rows(WELL)).tap(Hard))).toBe("");
  });
});
