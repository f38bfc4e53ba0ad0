import { describe, expect, it } from "vitest";
import { BOARDS } from "../../boards/index.ts";
import { imageBytesOf } from "../../boards/memory.ts";
import { prepareCart } from "../../cli/carts.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { cartRamBytesOf } from "../../compiler/link/chip-cart.ts";
import {
  BlockKind,
  MAX_MODES,
  MAX_SETTINGS,
  Mode,
  Report,
  Setting,
} from "../../sim/tetris/contract.ts";
import { recordsOf } from "../../sim/tetris/records.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import type { Cart } from "../../sim/tetris/tetris-host.ts";
import { listedModes } from "../../sim/tetris/web/modes.ts";
import { storedBlocks } from "../support/fixtures.ts";
import {
  blockOf,
  Button3,
  Button4,
  Button5,
  Button7,
  doomed,
  Game,
  gameOf,
} from "../support/game.ts";
import { Hard, Left, Menu, Pause } from "../support/game.ts";
import { choose, select, selectedRow } from "../support/menu.ts";
import { LEFT_MARGIN } from "../support/pixels.ts";
import {
  EVERYTHING,
  forSeeds,
  mash,
  mashWithBot,
  randomStart,
  STEERING,
} from "../support/random-play.ts";
import { buildOf } from "./support.ts";

const classicCart = await prepareCart(undefined, ["classic"]);
const classic = buildOf(classicCart);
// With gaps between their numbers, and no Marathon for the demo to end in.
const some = buildOf(await prepareCart(undefined, ["Five", "dig", "demo"]));

function preferencesOf(cart: Cart) {
  return {
    settings: Array.from({ length: MAX_SETTINGS }, (_, which) => cart.exports.setting(which)),
    records: Array.from({ length: MAX_MODES }, (_, mode) => recordsOf(cart, mode)),
  };
}

it.each(BOARDS)("Classic alone leaves 6 KB of flash and 2 KB of RAM on $name", (board) => {
  expect(
    imageBytesOf(board.memory) - classicCart.imageFor(board).flashBytes,
  ).toBeGreaterThanOrEqual(6144);
  const { memoryBytes, packed } = classicCart.chip;
  expect(cartRamBytesOf(board.memory) - memoryBytes - packed.workBytes).toBeGreaterThanOrEqual(
    2048,
  );
});

it("holds no word of a part that is left out", () => {
  const memory = Buffer.from(classic.open(null).cart.snapshot()).toString("latin1").toLowerCase();
  expect(memory).toContain("drop guard");
  for (const word of [
    "marathon",
    "t-spin",
    "rival",
    "finesse",
    "previews\0shows",
    "combo",
    "ghost",
    "wins",
    "five previews",
    "not used in this mode",
  ]) {
    expect(memory).not.toContain(word);
  }
});

it.each([
  ["classic", classic],
  ["five", some],
  ["dig", some],
])("%s plays and looks as in the full game", (mode, build) => {
  forSeeds(5, (random) => {
    const [full, part] = [loadCart(), build.load()];
    const block = randomStart(random, mode);
    for (const cart of [full, part]) cart.start(block);
    for (const inputs of mashWithBot(full, random, STEERING, 8000)) {
      if (full.exports.step(inputs) !== part.exports.step(inputs))
        throw new Error("the reports differ");
      if (full.exports.isMenuOpen()) return;
    }
    expect({ ...resultOf(part), finesse: 0 }).toEqual({ ...resultOf(full), finesse: 0 });
    for (const cart of [full, part]) cart.draw();
    expect(
      Buffer.from(part.screen.picture.rgba).equals(Buffer.from(full.screen.picture.rgba)),
    ).toBe(true);
  });
});

it.each([classic, some])("no presses lead to a mode that is left out, or to a trap", (build) => {
  forSeeds(8, (random) => {
    const { cart } = build.open(null);
    for (const inputs of mash(random, EVERYTHING, 15_000)) {
      if (!(cart.exports.step(inputs) & Report.Redraw)) continue;
      cart.draw();
      if (!cart.declared.modes[cart.exports.mode()].isBuilt) throw new Error("it is not built");
    }
  });
});

describe("the menu and the page", () => {
  it("have no row with nothing to choose", () => {
    const game = classic.open(null).tap(Menu);
    expect(game.text()).toMatch(/^Menu\sStart\sRecords/);
    expect(choose(game, "Settings").text()).toMatch(/^Settings\sStats Off\sExtra btns/);
    expect(select(game, "Drop guard").tap(Button7).cart.exports.setting(Setting.DropGuard)).toBe(
      117,
    );
  });

  it("name no key for a choice of mode when there is one mode", () => {
    expect(choose(classic.open(null).tap(Menu), "Records").text()).toMatch(/PACE\s4 BACK$/);
  });

  it("offer just the built modes", () => {
    const game = some.open(null).is({ mode: "five" }).tap(Menu);
    const rows = [1, 2, 3].map(() => selectedRow(game.tap(Button7)));
    expect(rows).toEqual(["Mode Dig", "Mode Demo", "Mode Five"]);
    expect(selectedRow(game.tap(Button3))).toBe("Start");
    expect(listedModes(game.cart).map(({ action }) => action)).toEqual(["five", "dig", "demo"]);
    some.gameOf("mode demo").wait(500).tap(Left).showsHud("Menu").is({ mode: "five" });
  });
});

describe("a save", () => {
  it.each(storedBlocks())(
    "%s keeps all its settings and records through Classic alone",
    (_, block) => {
      const game = classic.open(block).taps(Pause, Pause);
      expect(preferencesOf(new Game(game.stored()).cart)).toEqual(
        preferencesOf(new Game(block).cart),
      );
    },
  );

  it("that Classic alone began has the defaults of the full game", () => {
    const stored = classic.open(null).stored();
    expect(preferencesOf(new Game(stored).cart)).toEqual(preferencesOf(new Game(null).cart));
  });

  it("keeps the settings that are left out through Defaults", () => {
    const game = classic.open(blockOf("setting ghost off; setting stats on")).tap(Menu);
    select(choose(game, "Settings"), "Defaults").taps(Button5, Button7, Button4);
    const { setting } = new Game(game.stored()).cart.exports;
    expect([setting(Setting.Ghost), setting(Setting.Stats)]).toEqual([0, 0]);
  });

  it("of a mode that is left out gives way, with a notice unless the game was over", () => {
    const game = classic.open(gameOf("mode marathon").tap(Hard).stored());
    expect(
      game.is({ mode: "classic", state: "falling" }).startReport & Report.GameDropped,
    ).toBeTruthy();
    expect(game.text(LEFT_MARGIN)).toBe("SAVED GAME NOT IN BUILD");
    const finished = classic.open(gameOf(doomed("marathon")).tap(Hard).cart.save(BlockKind.Stored));
    expect(finished.startReport & Report.GameDropped).toBe(0);
    expect(finished.cart.exports.newGame(Mode.Sprint)).toBe(0);
  });
});

it("a script that names a mode that is left out is told how to get it", () => {
  expect(() => classic.blockOf("mode sprint")).toThrow(
    /line 1: this build leaves out sprint.*--modes/,
  );
});
