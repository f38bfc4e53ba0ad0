// The settings that a fast player changes.
import { describe, expect, it } from "vitest";
import { GameReport, Report, Setting } from "../../sim/tetris/contract.ts";
import {
  Button4,
  Button5,
  Button7,
  Button8,
  Cw,
  doomed,
  Game,
  gameOf,
  Hard,
} from "../support/game.ts";
import { Hold, Left, Pause, Retry, Right, Soft } from "../support/game.ts";
import { choose, openMenu } from "../support/menu.ts";
import { BOARD, letterOfColour, pixelsIn, RIGHT_MARGIN, HUD } from "../support/pixels.ts";
import { boardWith, rows, times } from "../support/shapes.ts";

describe("repeat-rate 0", () => {
  const instant = (...lines: string[]) =>
    gameOf("mode marathon; setting repeat-rate 0; setting repeat-delay 17", ...lines);

  it("moves once on the press, and to the wall in one step after the delay", () => {
    const game = instant("active O 0 3 5").press(Right, 10).to(26).has("O 0 4 5");
    expect(game.to(27).has("O 0 7 5").to(200).stepsWith(Report.Move)).toEqual([10, 27]);
  });

  it("stops at a cell, and takes the next piece along too", () => {
    const game = instant("pieces O; active O 0 3 18", rows(".X........"));
    game.press(Left, 1).to(18).has("O 0 1 18").press(Hard, 30).to(31).has("O 0 -1 -1");
  });

  it("is one of the fifteen restarts of the lock delay, not one for each column", () => {
    const game = instant("active O 0 3 18");
    for (let slides = 0; slides < 7; slides++) game.wait(300).hold(slides % 2 ? Left : Right, 20);
    game.is({ pieces: 0 });
  });

  it("does nothing in Classic", () => {
    gameOf("setting repeat-rate 0; active O 0 3 5").hold(Right, 400).has("O 0 4 5");
  });
});

describe("soft-drop", () => {
  it("is the time for a row", () => {
    const game = gameOf("mode marathon; setting soft-drop 100; active O 0 3 0").press(Soft, 1);
    game.has("O 0 3 1").to(100).has("O 0 3 1").to(101).has("O 0 3 2");
  });

  it.each(["classic", "marathon"])(
    "0 goes to the floor in one step of %s, and no further",
    (mode) => {
      const game = gameOf(`mode ${mode}; setting soft-drop 0; active O 0 3 0`).press(Soft, 1);
      game.has("O 0 3 18").is({ score: mode === "classic" ? 0 : 18 });
      game.to(480).has("O 0 3 18").is({ pieces: 0 });
    },
  );

  it("0 follows the piece off a ledge", () => {
    const ledge = gameOf(
      "mode marathon; setting soft-drop 0; active O 0 3 0",
      rows(times(5, "....X.....")),
    );
    ledge.press(Soft).has("O 0 3 13").press(Right).has("O 0 4 18");
  });
});

describe("clear-delay", () => {
  const clearing = (ms: number) =>
    gameOf(
      `mode marathon; setting clear-delay ${ms}; pieces T; active I 0 6 18`,
      rows("X.........", "XXXXXX...."),
    );

  it("is the length of the flash", () => {
    clearing(50).press(Hard, 10).to(59).is({ state: "spawn" }).to(60).has("T 0 3 -1");
  });

  it("0 deals in the step of the lock, and the very next presses count", () => {
    const game = clearing(0).set(Hard, 10).has("T 0 3 -1");
    game
      .is({ lines: 1, board: boardWith("X.........") })
      .shows("X.........", "t 0 3 18", "T 0 3 -1");
    game.set(Left | Cw).has("T 1 2 -1");
  });

  it("leaves Arcade without a flash", () => {
    gameOf("mode arcade; pieces T; active I 0 6 18", rows("XXXXXX....")).set(Hard).has("T 0 3 0");
  });
});

describe("previews", () => {
  const lettersIn = (game: Game, box: typeof HUD) =>
    [...new Set(pixelsIn(game.picture(), box).map(letterOfColour))].join("");

  it.each([0, 1, 2, 3, 4, 5])("%i are in the result and on the screen", (count) => {
    const game = gameOf(`mode marathon; setting previews ${count}; pieces O I T S Z J L`);
    const next = [..."ITSZJ"].slice(0, count);
    game.is({ next });
    expect([...lettersIn(game, HUD), ...lettersIn(game, RIGHT_MARGIN)].sort()).toEqual(next.sort());
  });

  it("leave the other modes as they are", () => {
    gameOf("setting previews 5").is({ next: [] });
    gameOf("mode arcade; setting previews 0; pieces O I T").is({ next: ["I"] });
  });
});

describe("countdown", () => {
  const counting = (mode: string) => gameOf(`mode ${mode}; setting countdown on; pieces O T`);

  it.each(["sprint", "ultra", "dig"])("shows 3, 2, 1 before %s, and nothing else moves", (mode) => {
    const game = counting(mode).taps(Left, Cw, Hold, Soft, Hard);
    for (const [step, digit] of [
      [999, "3"],
      [1000, "2"],
      [2999, "1"],
      [3000, ""],
    ] as const) {
      expect(game.to(step).has("O 0 3 -1").is({ playedMs: 0 }).text(BOARD)).toBe(digit);
    }
    expect(game.stepsWith(GameReport.Tick as number)).toEqual([1000, 2000, 3000]);
    game.to(3001).is({ playedMs: 1 }).tap(Retry).wait(2000).is({ playedMs: 0 });
  });

  it.each(["classic", "marathon", "practice"])("is not for %s", (mode) => {
    counting(mode).to(5).is({ playedMs: 5 });
  });

  it("charges a held direction, which repeats from the first step", () => {
    const game = counting("sprint").press(Left, 1234).to(3000).has("O 0 3 -1");
    expect(game.to(3040).stepsWith(Report.Move)).toEqual([3001, 3034]);
    const late = counting("sprint").press(Left, 2900).to(3100);
    expect(late.stepsWith(Report.Move)).toEqual([3067, 3100]);
  });

  it("lets a held soft drop begin at once, whatever the game before left on its timer", () => {
    const game = gameOf("mode sprint; setting countdown on; setting soft-drop 100");
    game.tap(Soft, 3100).tap(Retry).press(Soft).wait(2960);
    game.is({ playedMs: 0, score: 0 }).wait(1).is({ score: 1 });
  });

  it("stands still in a pause", () => {
    counting("sprint")
      .tap(Pause, 1001)
      .tap(Pause, 5001)
      .to(7000)
      .is({ playedMs: 0 })
      .to(7001)
      .is({ playedMs: 1 });
  });
});

describe("drop-guard", () => {
  const guarded = (...lines: string[]) =>
    gameOf("setting drop-guard 100; setting extra-buttons on; pieces T I S Z", ...lines);

  it("is 100 for a player, and 0 in a script", () => {
    expect(new Game(null).cart.exports.setting(Setting.DropGuard)).toBe(100);
    expect(gameOf().cart.exports.setting(Setting.DropGuard)).toBe(0);
    gameOf("mode marathon; active O 0 3 18").tap(Hard, 520).is({ pieces: 2 });
  });

  it.each([Hard, Button8])(
    "ignores input %i for that long after a piece locked by itself",
    (drop) => {
      guarded("mode marathon; active O 0 3 18").hold(drop, 300, 599).is({ pieces: 1 });
      guarded("mode marathon; active O 0 3 18").tap(drop, 600).is({ pieces: 2 });
      guarded("active O 0 3 18").tap(drop, 720).is({ pieces: 1 });
    },
  );

  it("ignores a button that closes again within 30 ms of its release", () => {
    const again = (ms: number) =>
      guarded()
        .hold(Button8, 60, 100)
        .hold(Button8, 2, 160 + ms);
    for (const ms of [10, 15, 30]) again(ms).wait(100).is({ pieces: 1 });
    again(31).is({ pieces: 2 });
    guarded("active O 0 3 17").hold(Button5, 60).hold(Button5, 2, 95).wait(50).is({ pieces: 0 });
  });

  it("counts two meant drops, however close", () => {
    guarded().hold(Button5, 520).hold(Button5, 520).is({ pieces: 2 });
    guarded().set(Hard).set(0).set(Hard).is({ pieces: 2 });
    guarded().hold(Button8, 40).press(Button8, 100).is({ pieces: 2 });
    guarded().hold(Button8, 40).press(Hard, 61).is({ pieces: 2 });
  });

  it("does not reach into the next game, whose replay knows nothing of this one", () => {
    guarded(doomed()).hold(Button8, 20).set(Retry).press(Button8, 55).is({ pieces: 1 });
  });
});

it("the fast preset sets the handling, and nothing else", () => {
  const game = choose(choose(openMenu(gameOf("setting ghost off")), "Settings"), "Fast preset");
  const { setting } = new Game(game.taps(Button7, Button4, Button4).stored()).cart.exports;
  const { RepeatDelay, RepeatRate, SoftDrop, ClearDelay, Previews, Ghost, LongPress } = Setting;
  expect(
    [RepeatDelay, RepeatRate, SoftDrop, ClearDelay, Previews, Ghost, LongPress].map((which) =>
      setting(which),
    ),
  ).toEqual([100, 0, 0, 0, 5, 0, 250]);
});
