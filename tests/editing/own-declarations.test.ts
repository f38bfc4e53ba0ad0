// One copy with many edits that must simply work.
import { describe, expect, it } from "vitest";
import { prepareCart } from "../../cli/carts.ts";
import { pixelAt } from "../../sim/console/picture.ts";
import { asShown } from "../../assembly/console/art/palette.ts";
import { BlockKind, MODE_COUNT, Report, SETTING_COUNT } from "../../sim/tetris/contract.ts";
import { fumenOf } from "../../sim/tetris/fumen.ts";
import { firstPageOf } from "../../sim/tetris/fumen-page.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import { keyGroupsOf } from "../../sim/tetris/web/actions.ts";
import { storedBlocks } from "../support/fixtures.ts";
import { Cw, Flip, Game, Hard, Hold, Menu, Pause } from "../support/game.ts";
import { choose, select, selectedRow } from "../support/menu.ts";
import { blockAt, HUD, LEFT_MARGIN, pixelsIn, RIGHT_MARGIN } from "../support/pixels.ts";
import { forSeeds, mash, STEERING } from "../support/random-play.ts";
import { rows, times } from "../support/shapes.ts";
import { buildOf, copyWith, newMode, newPiece, newSetting } from "./support.ts";

const PINK = asShown(0xff69b4);
const copy = copyWith(
  ["declared/words.ts", '"TETRIS"', '"R&D #1 100%"'],
  ["declared/modes.ts", "[100, 200, 300, 400]", "[1000, 5000, 20000, 50000]"],
  ["declared/modes.ts", "  goalSeconds: number = 0;", "$&\n  gift: number = 0;"],
  ["parts/hooks.ts", "export function onLock(): void {", "$& game.score += rules.gift;"],
  ["core/draw-hud.ts", "drawRow(HUD.paused,", 'drawRow(ascii("Time for T"),'],
  ["parts/state.ts", "  // hold.ts", "  bombs: i32;\n$&"],
  ["parts/hooks.ts", "export function onSwap(): void {", "$& game.bombs += 100;"],
  ["save/game-fields.ts", /"advisedMs".*/, '$&\n8, <u8>(offsetof<Game>("bombs") / WORD),'],
  ["declared/words.ts", 'swaps: "Swaps",', '$&\nbombs: "Bombs",'],
  ["screen/margins.ts", "drawBest();", "$&\ndrawFigure(LABEL.bombs, FORMAT.number, game.bombs);"],
  newMode("Hard = MODE_TABLE.add({ gravity: [40000], goalRows: 150, gift: 70000 }),"),
  newSetting('Big = SETTING_TABLE.add({ label: "Big", unit: Unit.Count, highest: 30000 }),'),
  newPiece(`
    P = PIECE_TABLE.add({ colour: "#ff69b4", picture: [".#.", "###", ".#."] }),
    R = PIECE_TABLE.add({ colour: "#ff69b4", picture: ["#####"] }),
    V = PIECE_TABLE.add({ colour: "#ff69b4", picture: ["#", "#", "#", "##"] }),
    D = PIECE_TABLE.add({ colour: "#ff69b4", picture: ["#"] }),`),
);
const { gameOf, open, blockOf } = buildOf(
  await prepareCart(copy, ["classic", "marathon", "practice", "demo", "hard"]),
);

it("pays large points, and shows all of the score beside a long title with any signs", () => {
  const game = gameOf("active I 1 7 0", rows(times(4, "XXXXXXXXX.")))
    .tap(Hard)
    .is({ score: 50_000 });
  // The reader of pixels takes a sign for a space.
  expect(game.text(HUD)).toBe("R D 1 100 50000");
});

it("shows a text that is written in the code", () => {
  expect(gameOf("mode classic").tap(Pause).text(HUD)).toBe("Time for T 0");
});

it("shows a field of its own in the margin, and keeps it in the save", () => {
  const game = gameOf("mode classic; setting stats on").tap(Hold);
  expect(open(game.stored()).text(LEFT_MARGIN)).toContain("BOMBS 100");
});

describe("a new mode", () => {
  it("falls as slowly as it says, and has a field of its own", () => {
    const game = gameOf("mode hard; pieces T").to(39_999).has("T 0 3 0").to(40_000).has("T 0 3 1");
    expect(game.tap(Hard).is({ mode: "hard", score: 70_000 }).text(RIGHT_MARGIN)).toBe("ROWS 0");
  });

  it("takes no other action's name in the page", () => {
    const actions = keyGroupsOf(open(null).cart).flatMap((group) => Object.keys(group.actions));
    expect(actions).toEqual([...new Set(actions)]);
    expect(actions).toContain("mode:hard");
  });

  it("keeps its record, as a new setting keeps its value, through a pause in the usual game", () => {
    const game = gameOf("setting big 12345");
    game.cart.exports.setRecord(MODE_COUNT, 0, 4321);
    const back = open(new Game(game.stored()).tap(Pause).stored());
    const { recordOf, setting } = back.cart.exports;
    expect([recordOf(MODE_COUNT, 0), setting(SETTING_COUNT)]).toEqual([4321, 12345]);
    expect(selectedRow(select(choose(back.tap(Menu), "Settings"), "Big"))).toBe("Big 12345");
  });
});

describe("a new piece", () => {
  it("turns, and locks in its colour", () => {
    const game = gameOf("pieces R P").tap(Cw);
    expect(game.result.active).toEqual({
      piece: "R",
      rotation: 1,
      cells: [0, 1, 2, 3, 4].map((y) => [5, y]),
    });
    expect(game.tap(Hard).result.board.slice(-6)).toEqual([
      "..........",
      ...times(5, ".....R...."),
    ]);
    expect(pixelAt(game.picture(), ...blockAt(5, 19))).toBe(PINK);
    expect(gameOf("pieces D").result.active?.cells).toEqual([[4, 0]]);
  });

  it("clears five rows at once", () => {
    gameOf("active R 1 7 0", rows(times(5, "XXXXXXXXX.")))
      .tap(Hard)
      .is({ lines: 5, score: 50_000 });
  });

  it("is dealt with the others, but never to the bot", () => {
    const dealt = (mode: string) => {
      const game = gameOf(`mode ${mode}; setting previews 5`);
      const seen = new Set<string>();
      for (let piece = 0; piece < 7; piece++) {
        for (const letter of [game.result.active?.piece ?? "I", ...game.result.next])
          seen.add(letter);
        if (mode === "demo") game.wait(700);
        else game.tap(Hard);
      }
      return [...seen].sort().join("");
    };
    expect([dealt("practice"), dealt("demo")]).toEqual(["DIJLOPRSTVZ", "IJLOSTZ"]);
    expect(() => blockOf("mode demo; pieces P")).toThrow(
      /line 2: Demo takes only the usual shapes, not P/,
    );
  });

  it.each([..."PRVD"])(
    "%s has all its cells in the previews and the hold, and leaves none behind",
    (letter) => {
      const pink = (game: Game) =>
        pixelsIn(game.picture(), HUD).filter((rgb) => rgb === PINK).length;
      const game = gameOf(`mode marathon; pieces T ${letter} O O O O O O`);
      const blocks = { P: 5 * 9, R: 5 * 9, V: 5 * 4, D: 25 }[letter];
      expect(pink(game)).toBe(blocks);
      expect(pink(game.tap(Hard))).toBe(0);
      expect(pink(game.tap(Hold).is({ hold: letter }).tap(Hard))).toBeGreaterThan(0);
    },
  );

  it("comes back from a save at any moment, and the game goes on the same", () => {
    forSeeds(12, (random) => {
      const game = gameOf(
        `mode ${random.pick(["classic", "marathon", "practice"])}; seed ${random.next()}`,
        "setting hint on; setting previews 5",
      );
      for (const inputs of [...mash(random, [...STEERING, Flip], 3000), ...times(600, 0)]) {
        if (game.cart.exports.step(inputs) & Report.Lock) game.picture();
      }
      const resumed = open(game.cart.save(BlockKind.Snapshot));
      expect(resultOf(resumed.cart)).toEqual(resultOf(game.cart));
      for (const each of [game, resumed]) each.taps(Hard, Hold, Hard, Hard, Hard, Hard, Hard);
      expect(resultOf(resumed.cart)).toEqual(resultOf(game.cart));
    });
  });

  it("is grey in a fumen", () => {
    const { rows, comment } = firstPageOf(
      fumenOf(gameOf("mode marathon; pieces R P T D").tap(Hard).cart),
    );
    expect([rows, comment]).toEqual([["...XXXXX.."], "#Q=[](T)"]);
  });

  it("makes the usual game give its game up, and not misread it", () => {
    const usual = new Game(gameOf("pieces P R").tap(Hard).stored());
    expect(usual.startReport & (Report.Loaded | Report.GameDropped)).toBe(
      Report.Loaded | Report.GameDropped,
    );
  });

  it.each(storedBlocks())("does not keep %s from opening", (_, block) => {
    const [usual, changed] = [new Game(block), open(block)];
    const { isBuilt } = changed.cart.declared.modes[usual.cart.exports.mode()];
    if (isBuilt) expect(changed.result).toEqual(usual.result);
    expect(changed.startReport & (Report.Loaded | Report.GameDropped)).toBe(
      Report.Loaded | (isBuilt ? 0 : Report.GameDropped),
    );
  });
});
