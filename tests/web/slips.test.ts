// Saving, importing and exporting lose nothing, whatever slip the player makes.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { BlockKind, Input, Mode } from "../../sim/tetris/contract.ts";
import { GAMES_KEPT } from "../../sim/tetris/web/set-aside.ts";
import { toBase64 } from "../../sim/web/base64.ts";
import { SavedBlock } from "../../sim/web/plain/saved-block.ts";
import { importBackup, importWaiting, writeBackup } from "../../sim/web/storage/backup.ts";
import { CartStorage } from "../../sim/web/storage/cart-storage.ts";
import { Store } from "../../sim/web/storage/store.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { asStored } from "./browser.ts";
import { newBrowser, Tab, useStorage } from "./tab.ts";

useStorage();

const fileOf = (values) => JSON.stringify({ kind: "rdc-tetris progress", version: 1, values });
const recordIn = (tab, mode) => tab.live.cart.exports.recordOf(mode, 0);

/** Each is a little longer than the last, so that no two are the same. */
function playGames(tab, count) {
  return Array.from({ length: count }, (_, index) => {
    tab.live.newGame(Mode.Marathon);
    for (let left = index; left > 0; left--) tab.live.tap(Input.Left);
    return tab.drop(4).game;
  });
}

/** Saves a game with K, and gives it. */
function saveGame(tab, mode = Mode.Marathon) {
  tab.play(mode, 3).slot.save();
  return tab.game;
}

function loaded(tab) {
  tab.slot.load();
  return tab.game;
}

describe("K and L", () => {
  test.each([
    ["Marathon", "nothing to save yet"],
    ["Dig", "nothing to save yet"],
    ["Demo", "Demo cannot be saved"],
    ["Link", "Link cannot be saved"],
  ])("K in a new game of %s leaves the slot", (mode, notice) => {
    const tab = new Tab([]);
    const saved = saveGame(tab);
    tab.live.newGame(Mode[mode]);
    tab.live.advanceTo(900);
    tab.slot.save();
    expect(tab.notices.at(-1)).toContain(notice);
    expect(loaded(new Tab([]))).toBe(saved);
  });

  test("K in place of L costs neither game, even later in the same one", () => {
    const tab = new Tab([]);
    const saved = saveGame(tab);
    tab.drop(0).drop(2).slot.save();
    const later = tab.game;
    saveGame(tab.drop(1), Mode.Arcade);
    expect(new Tab().allGames()).toEqual(expect.arrayContaining([saved, later]));
  });

  test("what K could not save, L does not load", () => {
    const browser = newBrowser();
    const tab = new Tab([]);
    browser.isFull = () => true;
    saveGame(tab);
    tab.slot.load();
    expect(tab.notices.at(-1)).toBe("The save slot is empty.");

    browser.isFull = () => false;
    const saved = saveGame(tab);
    browser.isFull = () => true;
    saveGame(tab, Mode.Arcade);
    expect(tab.notices.at(-1)).toContain("could not be saved");
    expect(loaded(tab)).toBe(saved);
  });
});

describe("Import", () => {
  test.each([8, GAMES_KEPT])("with %i games set aside, it drops no game", (count) => {
    const other = new Tab([]);
    const theirs = [...playGames(other, 9), saveGame(other)];
    const file = other.export();
    newBrowser();
    const tab = new Tab([]);
    const ours = [saveGame(tab, Mode.Arcade)];
    tab.drop(1);
    ours.push(...playGames(tab, count));
    expect(tab.import(file)).toBe("Progress imported.");
    const { length } = tab.progress.aside.games;
    tab.import(file);
    expect(tab.progress.aside.games).toHaveLength(length);
    expect(new Tab().allGames()).toEqual(expect.arrayContaining([...ours, ...theirs]));
    expect(loaded(new Tab([]))).toBe(theirs.at(-1));
  });

  test("restarts forget only the oldest games, even after Take back", () => {
    const tab = new Tab();
    const games = playGames(tab, GAMES_KEPT + 3);
    tab.progress.takeBack();
    tab.live.tap(Input.Retry);
    expect(tab.allGames().slice(1).sort()).toEqual(games.slice(3).sort());
  });

  test("with no room for the games that give way, it writes over none, and says so", () => {
    const other = new Tab([]);
    saveGame(other);
    const file = other.export();
    const browser = newBrowser();
    const tab = new Tab([]);
    const saved = saveGame(tab, Mode.Arcade);
    const { game } = tab.drop(1);
    browser.isFull = (key, text) => text.length > (browser.items[key]?.length ?? 0);
    expect(tab.import(file)).toContain("only until this page closes");
    const next = new Tab([]);
    expect([next.game, loaded(next)]).toEqual([game, saved]);
  });

  test("on another cart's page, it merges when Tetris next opens", () => {
    const other = new Tab().play(Mode.Arcade, 99);
    const file = other.export();
    const { items } = newBrowser();
    const own = recordIn(new Tab().play(Mode.Marathon, 99), Mode.Marathon);
    importBackup(new CartStorage(new Store(expect.fail), 0x1f), file);
    const tab = new Tab([]);
    importWaiting(tab.cartStorage);
    expect(tab.notices).toEqual(["Progress imported."]);
    const records = [Mode.Marathon, Mode.Arcade].map((mode) => recordIn(new Tab(), mode));
    expect(records).toEqual([own, recordIn(other, Mode.Arcade)]);
    expect(Object.keys(items)).toEqual(["rdc-tetris.progress"]);
  });
});

describe("Versus wins", () => {
  const winsIn = (tab = new Tab()) => recordIn(tab, Mode.Versus);

  function win(tab, games) {
    tab.live.cart.exports.setRecord(Mode.Versus, 0, winsIn(tab) + games);
    tab.progress.keep();
    return tab;
  }

  /** As the last release stored them, with no tally. */
  function untallied(wins, marathonBest = 0) {
    const cart = loadCart();
    cart.start(null);
    cart.exports.setRecord(Mode.Versus, 0, wins);
    cart.exports.setRecord(Mode.Marathon, 0, marathonBest);
    return asStored({ progress: toBase64(cart.save(BlockKind.Stored)) });
  }

  test("add up between two browsers, however often their files go to and fro", () => {
    const home = newBrowser();
    const first = win(new Tab(), 2).export();
    newBrowser();
    const tab = win(new Tab(), 1);
    for (const file of [first, first, tab.export()]) {
      tab.import(file);
      expect([winsIn(tab), winsIn()]).toEqual([3, 3]);
    }
    const second = tab.export();
    newBrowser(home.items);
    win(new Tab(), 4).import(second);
    expect(winsIn()).toBe(7);
  });

  test("add up between tabs that have not heard of each other", () => {
    const tabs = [new Tab(), new Tab()];
    for (const tab of [...tabs, ...tabs]) win(tab, 1);
    expect(winsIn()).toBe(4);
  });

  test.each([0, 900])("add up from the last release's storage and files, once", (best) => {
    newBrowser(untallied(1, best / 2));
    for (let times = 0; times < 2; times++) {
      new Tab().import(fileOf(untallied(2, best)));
      expect(winsIn()).toBe(3);
    }
  });

  test("come from the first file that has a tally, and so does a log that was turned on", () => {
    const file = new URL("../fixtures/exported-progress-1-wins.json", import.meta.url);
    // Seeds repeat in tests, so the first tab has the name of the one that wrote the file.
    const [, tab] = [new Tab(), win(new Tab([]), 1)];
    expect(tab.import(readFileSync(file, "utf8"))).toBe("Progress imported.");
    expect([winsIn(), new Tab().live.cart.exports.wantsLog()]).toEqual([3, 1]);
  });

  test("do not grow by an old backup of the same browser", () => {
    newBrowser(untallied(5, 900));
    win(new Tab(), 1).import(fileOf(untallied(3, 900)));
    expect(winsIn()).toBe(6);
  });
});

describe("damage", () => {
  test.each(["slot", "aside", "wins"])("to the %s costs an export nothing else", (name) => {
    newBrowser({ [`rdc-tetris.${name}`]: "damaged" });
    const tab = new Tab([]).play(Mode.Marathon, 99);
    const { description } = tab.cartStorage.values.get(`rdc-tetris.${name}`).format;
    const { text, damage } = writeBackup(tab.cartStorage);
    expect(damage).toContain(description);
    newBrowser();
    expect(new Tab().import(text)).toBe(`Progress imported. ${damage}`);
    expect(recordIn(new Tab(), Mode.Marathon)).toBe(tab.live.cart.exports.score());
  });

  test("to one game that is set aside leaves the others, in storage and in a file", () => {
    const { items } = newBrowser();
    const games = playGames(new Tab(), 4);
    const damaged = (items["rdc-tetris.aside"] = items["rdc-tetris.aside"].replace("UkRD", "!"));
    const file = fileOf({ ...items, "rdc-tetris.slot": 7 });
    const tab = new Tab([]);
    expect(tab.notices[0]).toContain("Some of the games to take back could not be read");
    expect(tab.allGames()).toEqual([games[3], games[1], games[0]]);
    expect(items["rdc-tetris.aside.unreadable.1"]).toBe(damaged);

    newBrowser();
    expect(new Tab().import(file)).toContain(
      'some of the games to take back and "rdc-tetris.slot"',
    );
    expect(new Tab().allGames()).toEqual([games[3], games[1], games[0]]);
  });

  test("to all of a file imports nothing, and says so", () => {
    const file = fileOf({ "rdc-tetris.progress": "damaged" });
    expect(() => new Tab().import(file)).toThrow(/nothing was imported.*saved progress/);
  });

  test("with storage full stays as it is, and the file has the record just set", () => {
    const browser = newBrowser({ "rdc-tetris.progress": "damaged" });
    browser.isFull = (key) => !(key in browser.items);
    const tab = new Tab([]).play(Mode.Marathon, 99);
    const file = tab.export();
    expect(browser.items).toEqual({ "rdc-tetris.progress": "damaged" });

    browser.isFull = () => false;
    tab.progress.keep();
    expect(browser.items["rdc-tetris.progress.unreadable.1"]).toBe("damaged");
    newBrowser();
    new Tab().import(file);
    expect(recordIn(new Tab(), Mode.Marathon)).toBe(tab.live.cart.exports.score());
  });
});

test("a tab of any cart writes only over the save that it started from", () => {
  const { items } = newBrowser();
  const notices = [];
  const open = () => new SavedBlock(new CartStorage(new Store((text) => notices.push(text)), 0x1f));
  const [first, second] = [open(), open()];
  for (const tab of [first, second]) tab.read();
  for (const best of [2, 3]) first.write(Uint8Array.of(best));
  for (const best of [0, 1]) second.write(Uint8Array.of(best));
  expect(items).toEqual(
    asStored({ "cart.1f.progress": "Aw==", "cart.1f.progress.other-tab.1": "AQ==" }),
  );
  expect(notices).toEqual([expect.stringContaining("kept apart")]);

  expect(second.read()).toEqual(Uint8Array.of(3));
  second.write(Uint8Array.of(4));
  expect(open().read()).toEqual(Uint8Array.of(4));
});

describe("a cart's displaced saves", () => {
  const open = () => new SavedBlock(new CartStorage(new Store(() => {}), 0x1f));
  const inTurn = (tab, count) =>
    Array.from({ length: count }, () => tab.switchToOther() && tab.read()[0]);
  const storing = (bests) =>
    newBrowser(
      asStored(
        Object.fromEntries(
          Object.entries(bests).map(([place, best]) => [
            `cart.1f.progress${place}`,
            btoa(String.fromCharCode(best)),
          ]),
        ),
      ),
    );

  test("come back one after another, and so does the first", () => {
    storing({ "": 1, ".other-tab.1": 2, ".replaced.1": 3 });
    expect(inTurn(open(), 6)).toEqual([2, 3, 1, 2, 3, 1]);
  });

  test("stay as they are if the storage refuses half of the switch", () => {
    const browser = storing({ "": 1, ".replaced.1": 3 });
    const before = { ...browser.items };
    browser.isFull = (key) => key.includes("replaced");
    expect(open().switchToOther()).toBe(false);
    expect(browser.items).toEqual(before);
  });

  test("are not written over by the tab whose save took their place", () => {
    newBrowser();
    const [first, second] = [open(), open()];
    first.write(Uint8Array.of(3));
    second.write(Uint8Array.of(1));
    expect(inTurn(first, 1)).toEqual([1]);
    second.write(Uint8Array.of(2));
    expect(inTurn(open(), 3).sort()).toEqual([1, 2, 3]);
  });
});
