// A copy of the cart gains a mode and a setting, as its guide says to add them.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { BlockKind, MODE_COUNT, Report, SETTING_COUNT } from "../../sim/tetris/contract.ts";
import { Cart } from "../../sim/tetris/tetris-host.ts";
import { recordsOf } from "../../sim/tetris/records.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import { prepareCart } from "../../cli/carts.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { TETRIS_SOURCE } from "../../sim/tetris/files.ts";
import { Button2, Button6, Button7, Game, Hard, Menu } from "../support/game.ts";
import { choose, select, selectedRow } from "../support/menu.ts";
import { storedBlocks } from "../support/fixtures.ts";

const folder = mkdtempSync(join(tmpdir(), "grown-"));
afterAll(() => rmSync(folder, { recursive: true }));

const SPRINT_20 = `Twenty = MODE_TABLE.add({ like: Sprint, help: "Half a Sprint", goalRows: 20 }),`;
const BLINK = `Blink = SETTING_TABLE.add({ label: "Blink", unit: Unit.Count, highest: 900, usual: 7 }),`;

/** Adds members at the ends of the two enums, and widens the range of the repeat rate. */
async function grow(name: string, modes: string, settings: string): Promise<WebAssembly.Module> {
  const copy = join(folder, name);
  cpSync(TETRIS_SOURCE, copy, { recursive: true });
  for (const [file, members] of Object.entries({ modes, settings })) {
    const path = join(copy, "declared", `${file}.ts`);
    const source = readFileSync(path, "utf8")
      .replace(/}\s+export const \w+_COUNT/, (end) => `${members}\n${end}`)
      .replace("highest: 150,", "highest: 1000,");
    writeFileSync(path, source);
  }
  return new WebAssembly.Module((await prepareCart(copy)).guarded());
}

let grown: WebAssembly.Module;
beforeAll(async () => void (grown = await grow("one", SPRINT_20, BLINK)));

function contentsOf(cart: Cart) {
  const { setting, buttonFor } = cart.exports;
  return {
    result: resultOf(cart),
    settings: Array.from({ length: SETTING_COUNT }, (_, which) => setting(which)),
    buttons: Array.from({ length: 8 }, (_, job) => buttonFor(job)),
    records: Array.from({ length: MODE_COUNT }, (_, mode) => recordsOf(cart, mode)),
  };
}

it.each(storedBlocks())("opens %s whole, and so does today's cart after it", (_, block) => {
  const [today, cart] = [loadCart(), new Cart(grown)];
  const report = today.start(block);
  expect(report & (Report.Loaded | Report.GameDropped)).toBe(Report.Loaded);
  expect(cart.start(block)).toBe(report);
  const contents = contentsOf(today);
  expect(contentsOf(cart)).toEqual(contents);
  expect(cart.exports.setting(SETTING_COUNT)).toBe(7);
  expect(recordsOf(cart, MODE_COUNT)).toEqual([0, 0, 0, 0, 0]);

  cart.exports.setRecord(MODE_COUNT, 0, 4321);
  today.start(cart.save(BlockKind.Snapshot));
  expect(contentsOf(today)).toEqual(contents);
});

it("has both in its menu and in its saves", () => {
  const game = new Game(null, { cart: new Cart(grown) }).taps(Menu, Button6);
  expect(selectedRow(game)).toBe("Mode Twenty");
  expect(selectedRow(select(choose(game, "Settings"), "Blink").tap(Button7))).toBe("Blink 8");
  game.taps(Menu, Button2, Button2, Hard);
  expect(game.text()).toContain("0/20");
  game.cart.exports.setRecord(MODE_COUNT, 0, 4321);

  const { exports } = new Game(game.stored(), { cart: new Cart(grown) }).cart;
  const kept = [exports.mode(), exports.setting(SETTING_COUNT), exports.recordOf(MODE_COUNT, 0)];
  expect(kept).toEqual([MODE_COUNT, 8, 4321]);
});

it("gives hosts the same two", () => {
  const { modes, settings } = new Cart(grown).declared;
  expect(modes[MODE_COUNT]).toMatchObject({ name: "Twenty", goalRows: 20, levels: 20 });
  expect(settings[SETTING_COUNT]).toMatchObject({ name: "Blink", highest: 900 });
});
