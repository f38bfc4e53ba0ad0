// The rows of the table of modes.
import { describe, expect, it } from "vitest";
import { Report } from "../../sim/tetris/contract.ts";
import { Button3, Button4, Button5, Button6, Click, gameOf, Hard } from "../support/game.ts";
import { doomed, Hold, MODE_NAMES, Pause, Retry, Soft, SRS_MODES } from "../support/game.ts";
import { boardWith, LETTERS, rows, times } from "../support/shapes.ts";

/** A game in which the clock runs from step 1. */
function started(mode: string, ...lines: string[]) {
  return gameOf(`mode ${mode}`, ...lines).tap(Click, 1);
}

// prettier-ignore
const TABLE = [
  { mode: "classic",  entersAt: 0,  fallMs: 700,  longMs: 500, next: [],         ghost: false, flashMs: 0 },
  { mode: "marathon", entersAt: -1, fallMs: 1000, longMs: 250, next: ["I", "O"], ghost: true,  flashMs: 150 },
  { mode: "sprint",   entersAt: -1, fallMs: 1000, longMs: 250, next: ["I", "O"], ghost: true,  flashMs: 150 },
  { mode: "ultra",    entersAt: -1, fallMs: 1000, longMs: 250, next: ["I", "O"], ghost: true,  flashMs: 150 },
  { mode: "arcade",   entersAt: 0,  fallMs: 800,  longMs: 250, next: ["I"],      ghost: true,  flashMs: 0 },
  { mode: "five",     entersAt: 0,  fallMs: 700,  longMs: 250, next: [],         ghost: true,  flashMs: 0 },
];

describe.each(TABLE)("$mode", ({ mode, entersAt, fallMs, longMs, next, ghost, flashMs }) => {
  it("enters, previews and falls as its row says", () => {
    const game = started(mode, "pieces T I O").is({ mode, next, level: 1, hold: null });
    game.shows(...(ghost ? ["t 0 3 18"] : []), `T 0 3 ${entersAt}`);
    game.to(fallMs - 1).has(`T 0 3 ${entersAt}`);
    game.to(fallMs).has(`T 0 3 ${entersAt + 1}`);
    game.to(5 * fallMs - 1).has(`T 0 3 ${entersAt + 4}`);
    game.to(5 * fallMs).has(`T 0 3 ${entersAt + 5}`);
  });

  it(`makes a press long at ${longMs} ms in play`, () => {
    const game = started(mode, "pieces T I O").hold(Button5, 600, 100).hold(Button4, 600, 1000);
    expect(game.stepsWith(Report.HardDrop)).toEqual([100 + longMs]);
    expect(game.stepsWith(Report.Hold)).toEqual([1000 + longMs]);
  });

  it("makes a press long at 500 ms in a pause and after the end", () => {
    const game = gameOf(doomed(mode)).tap(Click, 1);
    game.tap(Button4).hold(Button4, 500).is({ state: "falling" });
    game.tap(Hard).is({ state: "game-over", won: false, active: null });
    game.press(Button4).wait(499).is({ state: "game-over" });
    game.wait(1).is({ mode, state: "falling", board: boardWith() });
  });

  it(`deals the next piece ${flashMs} ms after a clear`, () => {
    const game = started(mode, "active I 0 6 18; pieces T", rows("X.........", "XXXXXX...."));
    game.press(Hard, 100).is({ lines: 1 });
    if (flashMs) game.to(99 + flashMs).is({ state: "spawn", active: null });
    game.to(100 + flashMs).is({ state: "falling", board: boardWith("X.........") });
    game.to(99 + flashMs + fallMs).has(`T 0 3 ${entersAt}`);
    game.wait(1).has(`T 0 3 ${entersAt + 1}`);
  });

  it("pays for drops only with the SRS rules, and then at any level", () => {
    const srs = SRS_MODES.includes(mode);
    const game = started(mode, "active T 0 3 5", srs || mode === "arcade" ? "level 2" : "");
    game.tap(Button5).is({ score: srs ? 1 : 0 });
    game.hold(Soft, 40).is({ score: srs ? 3 : 0 });
    game.tap(Hard).is({ score: srs ? 23 : 0 });
  });

  it("keeps its mode and level at a restart, and no set-up lines", () => {
    const level = ["classic", "five"].includes(mode) ? 1 : 4;
    const game = started(
      mode,
      `pieces ${"Z ".repeat(9)}`,
      rows("X........."),
      level > 1 ? "level 4" : "",
    );
    game.taps(Hold, Hard).press(Retry);
    game.is({ mode, level, score: 0, lines: 0, playedMs: 0, hold: null, board: boardWith() });
    expect(game.result.next.join("") + game.active![0]).not.toMatch(/Z.*Z/);
  });
});

it.each(MODE_NAMES.filter((mode) => mode !== "five"))("no bag survives a restart in %s", (mode) => {
  const game = gameOf(`mode ${mode}`);
  const orders = new Set<string>();
  for (let dealtBefore = 0; dealtBefore < 7; dealtBefore++) {
    game
      .tap(Retry)
      .taps(...Array(dealtBefore).fill(Hard))
      .tap(Retry);
    const dealt = LETTERS.map(() => {
      const letter = game.active![0];
      game.tap(Hard);
      return letter;
    });
    expect(dealt.toSorted()).toEqual(LETTERS.toSorted());
    orders.add(dealt.join(""));
  }
  expect(orders.size).toBeGreaterThan(5);
});

it.each([
  ["marathon", 150 + 793, -1],
  ["arcade", 730, 0],
])("%s speeds up with the tenth row", (mode, firstFallMs, y) => {
  const game = gameOf(`mode ${mode}; pieces O O O O O T`, rows(times(10, "XXXX..XXXX")));
  for (let piece = 0; piece < 4; piece++) game.tap(Hard).wait(150);
  game.is({ lines: 8, level: 1 }).press(Hard).is({ lines: 10, level: 2 });
  expect(game.stepsWith(Report.LevelUp)).toEqual([game.now]);
  game
    .wait(firstFallMs - 1)
    .has(`T 0 3 ${y}`)
    .wait(1)
    .has(`T 0 3 ${y + 1}`);
});

describe("Arcade", () => {
  it("locks when a gravity step is blocked, however the piece is moved", () => {
    const game = gameOf("mode arcade; level 11; active T 0 3 18").tap(Button6, 99).to(150);
    expect(game.stepsWith(Report.Lock)).toEqual([100]);
  });

  it("replaces once until a piece locks", () => {
    const game = gameOf("mode arcade; pieces T I O S").taps(Hold, Hold);
    game.has("I 0 3 0").is({ hold: null, next: ["O"] });
    game.taps(Hard, Hold).has("S 0 3 0");
  });
});

describe("Five", () => {
  it("waits at the top with its clock stopped", () => {
    const game = gameOf("mode five; pieces T").to(5000).taps(Pause, Pause).wait(1000);
    game.has("T 0 3 0").is({ state: "falling", playedMs: 0 });
  });

  it.each([
    ["a short 5", Button5, 20],
    ["a long 5", Button5, 600],
    ["soft", Soft, 600],
    ["hard", Hard, 20],
    ["a click", Click, 20],
  ])("starts on %s, which does nothing else", (_, input, ms) => {
    const game = gameOf("mode five; pieces T O").hold(input, ms, 1001);
    game.to(1699).has("T 0 3 0").to(1700).has("T 0 3 1").is({ playedMs: 700 });
  });

  it("does not start on a move or a turn, and waits again after a restart", () => {
    const game = gameOf("mode five").taps(Button6, Button3).wait(800).is({ playedMs: 0 });
    game.taps(Click, Retry).wait(800).is({ playedMs: 0 });
  });

  it("replaces three times a game, on one piece or several", () => {
    const game = started("five", "pieces T I O S L T I").taps(Hold, Hold).has("O 0 3 0");
    game.taps(Hard, Hold).has("L 0 3 0");
    game.taps(Hold, Hard, Hold).has("T 0 3 0").is({ hold: null });
    game.taps(Retry, Click, Hold, Hold, Hold, Hold);
    expect(game.stepsWith(Report.Hold)).toHaveLength(6);
  });
});
