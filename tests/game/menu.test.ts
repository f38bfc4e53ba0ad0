import { describe, expect, it } from "vitest";
import { Colour, Mode, MODE_COUNT, Report } from "../../sim/tetris/contract.ts";
import { Setting, SETTING_TABLE } from "../../sim/tetris/contract.ts";
import { PALETTE_RGB } from "../../assembly/console/art/palette.ts";
import { blockOf, Button2, Button3, Button4, Button5, Button6, Button7 } from "../support/game.ts";
import { doomed, Game, gameOf, Hard, Menu, Pause, Retry, Right, Soft } from "../support/game.ts";
import { change, choose, menuRows, openMenu, select, selectedRow } from "../support/menu.ts";
import { LEFT_MARGIN, pixelsIn, RIGHT_MARGIN } from "../support/pixels.ts";
import { LATER_GAME, sectionsOf, withFields, withSection } from "../support/save-block.ts";
import { boardWith, rows } from "../support/shapes.ts";

describe("a long 3 opens the menu", () => {
  it.each(["classic", "marathon"])("at 500 ms, in a pause of %s", (mode) => {
    const game = gameOf(`mode ${mode}`).tap(Button4).press(Button3).wait(499).showsHud("Paused 0");
    game.wait(1).showsHud("Menu").is({ state: "paused" });
    expect(selectedRow(game.release(Button3))).toMatch(/^Mode/);
  });

  it("after game over", () => {
    const game = gameOf(doomed()).tap(Button5).hold(Button3, 520).showsHud("Menu");
    game.is({ state: "game-over" }).tap(Button4).showsHud("Game Over 0");
  });

  it("not if it began in play", () => {
    gameOf().press(Button3).tap(Button4).wait(800).showsHud("Paused 0");
    gameOf(doomed()).press(Button3, 690).wait(2000).showsHud("Game Over 0");
  });

  it("not once the game has been resumed", () => {
    gameOf().tap(Button4).press(Button3).tap(Button4).wait(800).showsHud("TETRIS 0");
  });
});

it("3 and 2 go down and up through the items, and around", () => {
  const game = openMenu(gameOf());
  const items = [
    "Mode Classic",
    "Level -",
    "Start",
    "Records",
    "Settings",
    "Remap buttons",
    "Self-test",
  ];
  expect(menuRows(game)).toEqual(items);
  for (const item of [...items.slice(1), items[0]])
    expect(selectedRow(game.tap(Button3))).toBe(item);
  for (const item of items.toReversed()) expect(selectedRow(game.tap(Button2))).toBe(item);
});

it("7 and 6 change the mode and the level, and 5 starts the game", () => {
  const game = openMenu(gameOf(rows("X.........")));
  for (let mode = 1; mode <= MODE_COUNT; mode++) {
    expect(selectedRow(game.tap(Button7))).toBe(`Mode ${Mode[mode % MODE_COUNT]}`);
  }
  select(change(game, "Mode", "Five").tap(Button6), "Level");
  expect(selectedRow(game.tap(Button6))).toBe("Level 20");
  expect(selectedRow(game.taps(Button7, Button7, Button7))).toBe("Level 3");
  choose(game, "Start").is({ mode: "arcade", level: 3, state: "falling", board: boardWith() });
});

it.each(["Classic", "Five"])("%s starts at level 1 whatever level was chosen before", (mode) => {
  const game = change(openMenu(gameOf("mode marathon; level 9")), "Mode", mode);
  choose(game, "Start").is({ mode: mode.toLowerCase(), level: 1 });
});

it("only Start starts a game", () => {
  const game = openMenu(gameOf("mode marathon")).taps(Button5, Hard, Button3, Button5, Hard);
  expect(menuRows(game).slice(0, 2)).toEqual(["Mode Marathon", "Level 1"]);
  expect(game.stepsWith(Report.NewGame)).toEqual([]);
});

it("a starting level stays with its mode, and never passes to another unseen", () => {
  const game = gameOf("mode marathon; level 9").tap(Retry).is({ level: 9 });
  expect(menuRows(change(openMenu(game), "Mode", "Sprint"))[1]).toBe("Level 1");
  expect(menuRows(change(game, "Mode", "Marathon"))[1]).toBe("Level 9");
  const levelAfter = (mode: Mode) => game.cart.exports.newGame(mode) && game.result.level;
  expect([Mode.Marathon, Mode.Sprint, Mode.Marathon].map(levelAfter)).toEqual([9, 1, 1]);
});

it("the 5 that starts a game does not drop its first piece, nor start Five", () => {
  const game = select(openMenu(gameOf()), "Start").hold(Button5, 600).is({ board: boardWith() });
  expect(game.active).toMatch(/0 3 0$/);
  choose(change(openMenu(game), "Mode", "Five"), "Start")
    .wait(1000)
    .is({ playedMs: 0 });
});

it("a short 4 goes back and then closes the menu, and the game is as it was", () => {
  const game = gameOf("mode sprint", rows("X.........")).to(1234).tap(Button4);
  const [result, pixels] = [game.result, game.picture().rgba.slice()];
  choose(change(openMenu(game), "Mode", "Five"), "Settings").showsHud("Settings");
  expect(selectedRow(game.tap(Button4).showsHud("Menu"))).toBe("Settings");
  game.hold(Button4, 600).showsHud("Menu").tap(Button4).wait(2000);
  expect(game.result).toEqual(result);
  expect(Buffer.compare(Buffer.from(game.picture().rgba), Buffer.from(pixels))).toBe(0);
  expect(game.stepsWith(Report.NewGame)).toEqual([]);
});

it("direct actions work it too", () => {
  const game = gameOf().tap(Menu).showsHud("Menu").is({ state: "paused" });
  game.tap(Pause).showsHud("Paused 0");
  game.taps(Menu, Right, Soft, Soft, Hard).is({ mode: "marathon", state: "falling" });
});

describe("the records page", () => {
  const recordsOf = (game: Game, mode: string) =>
    menuRows(change(choose(openMenu(game), "Records"), "Mode", mode)).slice(1);
  const vacant = ["1st -", "2nd -", "3rd -", "4th -", "5th -"];

  it("shows a finished game's score under its own mode, after a power cycle too", () => {
    const game = new Game(withFields(blockOf(doomed("arcade")), { score: 1234567 })).tap(Hard);
    expect(recordsOf(new Game(game.stored()), "Arcade")).toEqual(vacant.with(0, "1st 1234567"));
    expect(recordsOf(game, "Classic")).toEqual(vacant);
  });

  it("shows Sprint's times", () => {
    const block = blockOf("mode sprint; active I 0 6 18", rows("XXXXXX...."));
    const game = new Game(withFields(block, { lines: 39, playedMs: 65_000 })).tap(Hard, 70);
    expect(recordsOf(game, "Sprint")).toEqual(vacant.with(0, "1st 1:05.07"));
  });

  it("does not change the mode that Start begins", () => {
    const game = change(choose(openMenu(gameOf("mode ultra")), "Records"), "Mode", "Dig");
    choose(game.tap(Button4), "Start").is({ mode: "ultra" });
  });

  it("opens on a mode that keeps records", () => {
    expect(menuRows(choose(openMenu(gameOf("mode practice")), "Records"))[0]).toBe("Mode Versus");
  });

  it("leaves out an abandoned game", () => {
    expect(recordsOf(gameOf("mode ultra").taps(Hard, Retry), "Ultra")).toEqual(vacant);
  });
});

describe("the settings page", () => {
  const FOOTER = [4, 144, 120, 8] as const;
  const labels = [...SETTING_TABLE.rows.map(({ label }) => label), "Fast preset", "Defaults"];

  it.each([Button3, Button2])("scrolls, and tells a host where each row is", (button) => {
    const game = choose(openMenu(gameOf()), "Settings");
    const { menuRow, menuRowAt, menuRowHasValue } = game.cart.exports;
    for (let taps = 0; taps <= labels.length; taps++) {
      expect(selectedRow(game.tap(button))).toContain(labels[menuRow()]);
      expect(Boolean(menuRowHasValue())).toBe(menuRow() < labels.length - 2);
      for (const slot of [0, 7]) {
        expect(game.text([4, 16 + 16 * slot, 120, 16])).toContain(
          labels[menuRowAt(24 + 16 * slot)],
        );
      }
    }
    expect([menuRowAt(15), menuRowAt(144)]).toEqual([-1, -1]);
  });

  it("does not scroll while the selected row is in sight", () => {
    const game = choose(openMenu(gameOf()), "Settings");
    const before = menuRows(game);
    expect(menuRows(select(game, "Soft drop"))).toEqual(before);
    const scrolled = menuRows(game.tap(Button3));
    expect(scrolled[0]).toBe(before[1]);
    for (let taps = 0; taps < 7; taps++) game.tap(Button2);
    expect(menuRows(game)).toEqual(scrolled);
  });

  describe.each([
    ["Fast preset", 100],
    ["Defaults", 167],
  ])("%s", (label, delay) => {
    const OWN = "setting repeat-delay 50";
    const chosenIn = (game: Game) => choose(choose(openMenu(game), "Settings"), label);
    const delayOf = (game: Game) => game.cart.exports.setting(Setting.RepeatDelay);

    it("asks first, and only 7 is a yes", () => {
      const game = chosenIn(gameOf(OWN).tap(Retry));
      expect(selectedRow(game)).toMatch(/^Sure.*7: Yes$/);
      expect(selectedRow(game.taps(Button5, Button5, Button6, Button7))).toBe(label);
      game.taps(Button5, Button2, Button3, Button7);
      expect(delayOf(game)).toBe(50);
      expect(delayOf(game.taps(Button5, Button7))).toBe(delay);
    });

    it("acts at once in a game recorded before it asked, but not in a save of that time", () => {
      const BITS_AS_RELEASED = 92;
      const released = (block: Uint8Array) =>
        withSection(
          block,
          LATER_GAME,
          sectionsOf(block).get(LATER_GAME).slice(0, BITS_AS_RELEASED),
        );
      expect(delayOf(chosenIn(new Game(released(blockOf(OWN))).tap(Retry)))).toBe(delay);
      expect(delayOf(chosenIn(new Game(released(gameOf(OWN).stored()))))).toBe(50);
    });
  });

  it.each([
    ["Classic", "Delay", true],
    ["Marathon", "Delay", false],
    ["Marathon", "Countdown", true],
    ["Dig", "Countdown", false],
    ["Arcade", "Previews", true],
  ])("in %s, marks %s as ignored: %s", (mode, label, ignored) => {
    const game = select(choose(change(openMenu(gameOf()), "Mode", mode), "Settings"), label);
    expect(game.text(FOOTER) === "NOT USED IN THIS MODE").toBe(ignored);
    const ink = pixelsIn(game.picture(), [4, 16, 116, 128]);
    expect(ink.includes(PALETTE_RGB[Colour.Yellow])).toBe(!ignored);
  });
});

it("a host can hide the hints that name buttons", () => {
  const game = gameOf("mode marathon").tap(Pause);
  const hints = (shown: boolean) => {
    game.cart.exports.showButtonHints(shown);
    game.cart.exports.draw();
    return game.text(LEFT_MARGIN) + game.text(RIGHT_MARGIN);
  };
  expect(hints(false)).toBe("");
  expect(hints(true)).toContain("BTN 4");
});

it("a game has progress once there is something to miss", () => {
  const hasProgress = (game: Game) => game.cart.exports.hasProgress();
  const fresh = [gameOf().to(900), gameOf("mode dig"), gameOf(doomed()).tap(Hard)];
  const begun = [gameOf().tap(Hard), gameOf("mode dig").tap(Hard), gameOf(rows("X........."))];
  expect([...fresh, ...begun].map(hasProgress)).toEqual([0, 0, 0, 1, 1, 1]);
});
