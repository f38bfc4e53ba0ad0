// A tab's progress with no browser: the storage is an object, and its events are sent by hand.
import { beforeEach, expect, vi } from "vitest";
import { loadCart } from "../../cli/load-tetris.ts";
import { Random } from "../../sim/console/random.ts";
import { Input } from "../../sim/tetris/contract.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import { History } from "../../sim/tetris/web/history.ts";
import { Inspector } from "../../sim/tetris/web/inspector.ts";
import { LiveTetris } from "../../sim/tetris/web/live-tetris.ts";
import { Progress } from "../../sim/tetris/web/progress.ts";
import { Slot } from "../../sim/tetris/web/slot.ts";
import { importBackup, writeBackup } from "../../sim/web/storage/backup.ts";
import { CartStorage } from "../../sim/web/storage/cart-storage.ts";
import { Store } from "../../sim/web/storage/store.ts";

/** Gives the page another browser's storage. `isFull` refuses a write, by its key and text. */
export function newBrowser(items = {}) {
  const browser = { items, isFull: () => false };
  const methods = {
    getItem: (key) => items[key] ?? null,
    removeItem: (key) => delete items[key],
    setItem(key, text) {
      if (browser.isFull(key, text)) throw new DOMException("full");
      items[key] = text;
    },
  };
  vi.stubGlobal("localStorage", new Proxy(items, { get: (_, name) => methods[name] }));
  return browser;
}

/** Each test starts with an empty storage, and the same seeds. */
export function useStorage() {
  beforeEach(() => {
    const seeds = new Random(3);
    const seed = () => Int32Array.of(seeds.below(2 ** 30));
    vi.spyOn(crypto, "getRandomValues").mockImplementation(seed);
    vi.stubGlobal("sessionStorage", undefined);
    newBrowser();
  });
}

export class Tab {
  live = new LiveTetris(loadCart());

  /** With no list for its notices, any notice fails the test. */
  constructor(readonly notices?: string[]) {
    const notify = (notice) => (notices ? notices.push(notice) : expect.fail(notice));
    const inspector = new Inspector(loadCart());
    this.cartStorage = new CartStorage(new Store(notify), 0);
    this.progress = new Progress(this.live, inspector, this.cartStorage);
    this.history = new History(this.live);
    this.slot = new Slot(this.live, this.progress, inspector, this.cartStorage);
  }

  play(mode, pieces) {
    this.live.newGame(mode);
    return this.drop(pieces);
  }

  drop(pieces) {
    this.live.resume();
    while (pieces-- && this.live.phase === "playing") this.live.tap(Input.Hard);
    this.live.suspend();
    return this;
  }

  set(setting, value) {
    this.live.cart.exports.setSetting(setting, value);
    this.progress.keep();
  }

  hear() {
    for (const key of this.cartStorage.values.keys()) this.cartStorage.followChangeOf(key);
  }

  export() {
    this.progress.keep();
    return writeBackup(this.cartStorage).text;
  }

  import(file) {
    return importBackup(this.cartStorage, file);
  }

  get game() {
    const { mode, score, board } = resultOf(this.live.cart);
    return JSON.stringify({ mode, score, board });
  }

  /** The restored game, and those that can be taken back. */
  allGames() {
    const games = [this.game];
    for (let left = this.progress.aside.games.length; left > 0; left--) {
      this.progress.takeBack();
      games.push(this.game);
    }
    return games;
  }
}
