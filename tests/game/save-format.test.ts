import { describe, expect, it } from "vitest";
import {
  BLOCK_BYTES,
  BlockKind,
  MAX_BLOCK_BYTES,
  Mode,
  MAX_MODES,
} from "../../sim/tetris/contract.ts";
import { Report, REVISION, Setting, SETTING_TABLE } from "../../sim/tetris/contract.ts";
import { Keeps, MODE_COUNT } from "../../sim/tetris/contract.ts";
import type { Cart } from "../../sim/tetris/tetris-host.ts";
import { Random } from "../../sim/console/random.ts";
import { mergeRecords, recordsOf } from "../../sim/tetris/records.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import { revisionOf } from "../../sim/tetris/revision.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { resultOfScript } from "../script/support.ts";
import { storedBlocks } from "../support/fixtures.ts";
import { blockOf, doomed, Game, gameOf, Hard, MODE_NAMES, Retry } from "../support/game.ts";
import { LEFT_MARGIN } from "../support/pixels.ts";
import {
  bitsOf,
  blockWith,
  BOARD,
  GAME,
  QUEUE,
  RECORDS,
  sectionsOf,
  seal,
  setBit,
} from "../support/save-block.ts";
import { SETTINGS, valueOf, withFields, withSection } from "../support/save-block.ts";
import { boardWith, rows, times } from "../support/shapes.ts";

const USUAL_MAP = bitsOf(0o76543210, 24);
const settingsOf = ({ exports }: Cart) =>
  SETTING_TABLE.rows.map((_, which) => exports.setting(which));
const DEFAULTS = SETTING_TABLE.rows.map(({ usual }) => usual);

describe("a block", () => {
  it("is laid out as its document says", () => {
    const game = gameOf(
      "mode arcade; pieces T I O S Z J L; setting repeat-delay 300",
      rows("IOTSZJLX.."),
    );
    game.cart.exports.setRecord(Mode.Marathon, 0, 1234);
    const block = game.stored();
    const sections = sectionsOf(block);
    expect([...blockWith(sections)]).toEqual([...block.subarray(0, BLOCK_BYTES)]);
    expect(revisionOf(block)).toBe(REVISION);

    expect(sections.get(SETTINGS)!.slice(0, 35)).toEqual([...USUAL_MAP, 0, 1, ...bitsOf(300, 9)]);
    expect(valueOf(sections.get(BOARD)!.slice(0, 32)).toString(9)).toBe("87654321");
    expect(sections.get(QUEUE)).toEqual([1, 2, 4, 5, 6, 7, 0].flatMap((piece) => bitsOf(piece, 3)));
    // Vacant places take no room.
    expect(sections.get(RECORDS)).toEqual([
      0,
      0,
      0,
      1,
      0,
      0,
      ...bitsOf(1234, 24),
      ...Array(3 * (MAX_MODES - 2)).fill(0),
    ]);
  });

  it("may have its sections in any order, with unknown ones and unknown fields", () => {
    const game = gameOf("mode sprint; setting stats on", rows("X.........")).to(1500);
    const sections = [...sectionsOf(game.stored())].map(([id, bits]): [number, number[]] => [
      id,
      [...bits, 1, 0, 1, 1, 0],
    ]);
    const loaded = new Game(blockWith(new Map([[15, bitsOf(-1, 29)], ...sections.toReversed()])));
    expect(loaded.result).toEqual({ ...game.result, state: "paused" });
    expect(settingsOf(loaded.cart)).toEqual(settingsOf(game.cart));
  });

  it("gives what is missing its default", () => {
    const block = blockOf("mode marathon; setting ghost off; active T 0 3 5", rows("X........."));
    const oneSetting = withSection(block, SETTINGS, [...USUAL_MAP, 0, 1, ...bitsOf(99, 9), 0]);
    expect(settingsOf(new Game(oneSetting).cart)).toEqual(DEFAULTS.with(0, 99));
    expect(settingsOf(new Game(withSection(block, SETTINGS)).cart)).toEqual(DEFAULTS);
    new Game(withSection(block, BOARD)).has("T 0 3 5").is({ board: boardWith() });
    const shortGame = sectionsOf(withFields(block, { pieces: 9 }))
      .get(GAME)!
      .slice(0, -45);
    new Game(withSection(block, GAME, shortGame)).has("T 0 3 5").is({ pieces: 0 });
  });

  it("has its values clamped, and loses nothing else by them", () => {
    const wild = { score: -1, lines: -1, startingLevel: 31 };
    let block = withFields(blockOf("mode arcade", rows("X.........")), wild);
    block = withSection(block, SETTINGS, [...bitsOf(0, 24), 0, 0, 1, 1, 1, ...bitsOf(60_000, 16)]);
    block = withSection(block, RECORDS, [1, 0, 0, ...bitsOf(-1, 24)]);
    const game = new Game(block).is({
      score: 9_999_999,
      lines: 99_999,
      board: boardWith("X........."),
    });
    const { startingLevel, buttonFor, recordOf } = game.cart.exports;
    expect(settingsOf(game.cart)).toEqual(DEFAULTS.with(0, 17).with(1, 150));
    expect([startingLevel(), buttonFor(7), recordOf(Mode.Classic, 0)]).toEqual([20, 7, 9_999_999]);
  });

  it("is refused with any one bit of its first 328 bytes changed", () => {
    const [block, cart] = [blockOf("mode marathon"), loadCart()];
    for (let bit = 0; bit < 8 * BLOCK_BYTES; bit++) {
      const damaged = block.with(bit >> 3, block[bit >> 3] ^ (1 << (bit & 7)));
      if (cart.start(damaged) & Report.Loaded) throw new Error(`bit ${bit} went unnoticed`);
    }
  });
});

describe.each(MODE_NAMES)("the fullest block of %s", (mode) => {
  function fullest(): Cart {
    const stack = rows("XXX....XXX", "XXX....XXX", times(18, "XXXXXXXXX."));
    const { cart } = gameOf(`mode ${mode}; active I 0 3 0; pieces ${"L ".repeat(200)}`, stack);
    cart.start(withFields(cart.save(BlockKind.Snapshot), { pieces: 5, finesse: 7 }));
    SETTING_TABLE.rows.forEach(({ highest }, which) => cart.exports.setSetting(which, highest));
    cart.exports.setButtonFor(0, 5);
    for (let place = 0; place < 5 * (Mode.Dig + 1); place++) {
      cart.exports.setRecord(Math.floor(place / 5), place % 5, 9_999_999 - place);
    }
    cart.exports.save(BlockKind.Snapshot);
    return cart;
  }

  /** As a host does that writes straight into the cart's memory. */
  function reopen(original: Cart, tail?: Uint8Array): Cart {
    const cart = loadCart();
    const at = cart.exports.block();
    cart.memory.set(original.memory.subarray(at, at + MAX_BLOCK_BYTES), at);
    if (tail) cart.memory.set(tail, at + BLOCK_BYTES);
    expect(cart.exports.start(0, 0) & (Report.Loaded | Report.GameDropped)).toBe(Report.Loaded);
    return cart;
  }

  it("opens whole", () => {
    const original = fullest();
    expect(reopen(original).save(BlockKind.Snapshot)).toEqual(original.save(BlockKind.Snapshot));
    expect(reopen(original).exports.recordOf(Mode.Dig, 4)).toBe(9_999_999 - 34);
  });

  it("opens as far as byte 328 if what lies beyond is missing or damaged", () => {
    const original = fullest();
    const size = MAX_BLOCK_BYTES - BLOCK_BYTES;
    for (const tail of [
      new Uint8Array(size),
      new Uint8Array(size).fill(0xff),
      new Random(1).bytes(size),
    ]) {
      const cart = reopen(original, tail);
      expect(resultOf(cart)).toEqual(resultOf(original));
      expect(settingsOf(cart).slice(0, Setting.Log + 1)).toEqual(
        settingsOf(original).slice(0, Setting.Log + 1),
      );
      expect(cart.exports.buttonFor(0)).toBe(5);
      expect(cart.exports.recordOf(Mode.Dig, 4), "which lay beyond").toBe(0);
    }
  });
});

describe("the fullest block of a match", () => {
  function reopened(modes: number) {
    const { cart } = gameOf(`mode versus; pieces ${"L ".repeat(200)}`);
    const keeps = (mode: number) => cart.declared.modes[mode]?.keeps ?? Keeps.Scores;
    SETTING_TABLE.rows.forEach(({ highest }, which) => cart.exports.setSetting(which, highest));
    for (let place = 0; place < 5 * modes; place++) {
      const mode = Math.floor(place / 5);
      if (keeps(mode) !== Keeps.Nothing) cart.exports.setRecord(mode, place % 5, 9_999_999);
    }
    const game = new Game(cart.save(BlockKind.Stored));
    for (let mode = 0; mode < modes; mode++)
      expect(recordsOf(game.cart, mode)).toEqual(recordsOf(cart, mode));
    expect(settingsOf(game.cart)).toEqual(settingsOf(cart));
    return game.startReport & Report.GameDropped;
  }

  it("opens whole", () => expect(reopened(MODE_COUNT)).toBe(0));

  it("loses only its game when five more modes have all their records", () => {
    expect(reopened(MAX_MODES)).toBeTruthy();
  });
});

describe("an impossible game", () => {
  const block = blockOf("mode marathon; level 4; setting ghost off");

  it.each([
    ["a piece in the wall", { place: 0 }, "marathon", "WAS FAULTY"],
    ["a piece in play after the end", { ending: 1 }, "marathon", "WAS FAULTY"],
    ["a mode that this cart lacks", { mode: 31 }, "classic", "NOT IN BUILD"],
  ])("with %s is reported and shown, and costs no setting", (_, fields, mode, why) => {
    const game = new Game(withFields(block, fields)).is({ mode, state: "falling" });
    expect(game.startReport & Report.GameDropped).toBeTruthy();
    expect(game.cart.exports.setting(Setting.Ghost)).toBe(0);
    expect(game.text(LEFT_MARGIN)).toBe(`SAVED GAME ${why}`);
    expect(game.tap(Hard).text(LEFT_MARGIN)).toBe("");
  });

  it("is refused in a script's state, of either format", () => {
    const withOnes = (from: number, width: number) => {
      const first = Uint8Array.from(new Map(storedBlocks()).get("save-1.bin")!);
      for (let bit = from; bit < from + width; bit++) setBit(first, bit, 1);
      return seal(first);
    };
    const play = (state: Uint8Array) => () =>
      resultOfScript(`state ${Buffer.from(state).toString("hex")}`);
    // Today's cart would clamp that score, but the one that plays format 1 drops the game.
    const [inFloor, wildScore] = [withOnes(930, 9), withOnes(884, 24)];
    for (const state of [withFields(block, { place: 0 }), inFloor, wildScore]) {
      expect(play(state)).toThrow(/^line 1: the state holds an impossible game/);
    }
    expect(play(withOnes(884, 8))).not.toThrow();
  });

  it("is not what a finished one is", () => {
    const game = new Game(gameOf(doomed()).tap(Hard).stored());
    expect(game.startReport & Report.GameDropped).toBe(0);
    expect(game.text(LEFT_MARGIN)).toBe("");
  });
});

describe("records", () => {
  it("are forgone by one game, through a save too", () => {
    const game = new Game(withFields(blockOf(doomed()), { score: 500 }));
    game.cart.exports.forgoRecord();
    const loaded = new Game(game.cart.save(BlockKind.Snapshot))
      .tap(Hard)
      .is({ state: "game-over" });
    expect(recordsOf(loaded.cart, Mode.Classic)[0]).toBe(0);
    loaded.cart.exports.newGame(Mode.Marathon);
    while (loaded.result.state !== "game-over") loaded.tap(Hard);
    expect(recordsOf(loaded.tap(Retry).cart, Mode.Marathon)[0]).toBeGreaterThan(0);
  });

  it("of two carts merge, and merging again changes nothing", () => {
    const withRecords = (scores: number[], times: number[]) => {
      const { cart } = new Game(null);
      scores.forEach((score, place) => cart.exports.setRecord(Mode.Classic, place, score));
      times.forEach((time, place) => cart.exports.setRecord(Mode.Sprint, place, time));
      return cart;
    };
    const [ours, theirs] = [
      withRecords([900, 500, 100], [70]),
      withRecords([700, 500, 500, 200], [60, 80]),
    ];
    for (let round = 0; round < 2; round++) {
      mergeRecords(ours, theirs);
      expect(recordsOf(ours, Mode.Classic)).toEqual([900, 700, 500, 500, 200]);
      expect(recordsOf(ours, Mode.Sprint)).toEqual([60, 70, 80, 0, 0]);
    }
  });
});
