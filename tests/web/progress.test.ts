import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Mode, Setting } from "../../sim/tetris/contract.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import { loadDialect } from "../../cli/load-tetris.ts";
import { blockOf } from "../support/game.ts";
import { withFields } from "../support/save-block.ts";
import { asStored, useBrowser } from "./browser.ts";

const visit = useBrowser();
const TOP_OUT = Array(16).fill("Space");
const upTo = (count) => [...Array(count).keys()];

test("a reload in the middle of play comes back to the same game", async () => {
  const player = await visit();
  await player.keys("Digit1", "Space", "KeyC", "KeyA", "Space");
  const { board, score, hold, next, active } = await player.result();
  await player.reload();
  expect(await player.result()).toMatchObject({
    state: "paused",
    board,
    score,
    hold,
    next,
    active,
  });
  await player.click("Continue");
  await player.keys("Space");
  expect((await player.result()).score).toBeGreaterThan(score);
});

test("K and L use a slot of their own, and loading keeps today's records and settings", async () => {
  const player = await visit();
  await player.keys("KeyL");
  expect(await player.notices()).toContain("empty");
  await player.keys("Digit1", "Space", "KeyK");
  const { board, score } = await player.result();
  await player.keys(...TOP_OUT, "KeyK");
  expect(await player.notices()).toContain("slot stays as it was");
  const record = (await player.result()).score;
  await player.keys("KeyO", "ArrowUp", "ArrowUp", "ArrowUp", "Enter", "ArrowRight");

  await player.reload();
  await player.keys("KeyL");
  const { result, cart } = await player.game();
  expect(result).toMatchObject({ state: "paused", board, score });
  expect(cart.exports.recordOf(Mode.Marathon, 0)).toBe(record);
  expect(cart.exports.setting(Setting.RepeatDelay)).toBe(183);
});

test("a slot with no game in it does not take the place of the present one", async () => {
  const player = await visit();
  await player.keys("Digit1", ...TOP_OUT);
  await player.page.evaluate(
    () => (localStorage["rdc-tetris.slot"] = localStorage["rdc-tetris.progress"]),
  );
  await player.keys("Digit2", "KeyL");
  expect(await player.notices()).toContain("save slot could not be read");
  expect(await player.description()).toContain("Sprint, in play");
});

test("a second tab does not undo the first one's record", async () => {
  const first = await visit();
  const second = await first.openTab();
  await first.keys("Digit1", ...TOP_OUT);
  const { score } = await first.result();
  const recordIn = async (player) => (await player.game()).cart.exports.recordOf(Mode.Marathon, 0);
  await expect.poll(() => recordIn(second), { timeout: 60_000 }).toBe(score);
  await second.keys("Digit2", "KeyP");
  await second.reload();
  expect(await recordIn(second)).toBe(score);
});

test("a second tab takes neither the first one's replay nor its game", async () => {
  const first = await visit();
  await first.keys("Digit1", "Space", "Space", "KeyP");
  const description = await first.description();
  const second = await first.openTab();
  const heard = first.page.evaluate(
    () => new Promise((done) => addEventListener("storage", () => done(true))),
  );
  await second.keys("Digit2", "Space", "KeyP");
  await heard;
  await second.page.goto("about:blank");
  expect(await first.presses()).toEqual(["hard", "hard", "pause"]);
  await first.reload();
  expect(await first.description()).toBe(description);
});

test("what version 1 stored opens whole, as its own cart reads it", async () => {
  const stored = JSON.parse(readFileSync(new URL("storage-1.json", import.meta.url), "utf8"));
  const dataOf = (name) => JSON.parse(stored[`rdc-tetris.${name}`]).data;
  const player = await visit({ stored });
  const expectAsReleased = async (base64, tab = player) => {
    const block = Buffer.from(base64, "base64");
    const released = loadDialect().cartFor(block);
    released.start(block);
    const kept = ({ exports }) => [
      upTo(7).map((which) => exports.setting(which)),
      upTo(8).map((job) => exports.buttonFor(job)),
      upTo(6).map((mode) => upTo(5).map((place) => exports.recordOf(mode, place))),
    ];
    const { cart, result } = await tab.game();
    expect(result).toEqual({ ...resultOf(released), pieces: 0, finesse: 0 });
    expect(kept(cart)).toEqual(kept(released));
  };
  expect(await player.notices()).toBe("");
  expect(await player.description()).toBe("Sprint, paused, score 72, rows 0");
  await expectAsReleased(dataOf("progress"));
  expect(await player.button("Music").getAttribute("aria-pressed")).toBe("false");
  await player.keys("KeyJ");
  expect(await player.description()).toBe("Marathon, paused, score 38, rows 0");
  await expectAsReleased(dataOf("slot"));

  await player.click("Change keys");
  await player.click("Remove E from Half turn");
  const keys = JSON.parse((await player.storage())["rdc-tetris.keys"]).data;
  expect(keys).toMatchObject(dataOf("keys"));

  // This one has records, settings and a button map of its own.
  const progress = readFileSync(new URL("../fixtures/save-1.bin", import.meta.url), "base64");
  await expectAsReleased(progress, await visit({ stored: asStored({ progress }) }));
});

test.each(["storage", "a file"])("all of export format 1 opens from %s", async (source) => {
  const file = readFileSync(
    new URL("../fixtures/exported-progress-1.json", import.meta.url),
    "utf8",
  );
  const { values } = JSON.parse(file);
  const player = await visit({ stored: source === "storage" ? values : {} });
  if (source === "a file") {
    await player.drop(file, "progress.json");
    await player.waitForPhase("paused");
    await player.reload();
  }
  expect(await player.notices()).toBe("");
  expect(await player.description()).toBe("Dig, paused, score 20, rows 0");
  expect(await player.button(/^Sprint/).innerText()).toContain("Best 0:19.82");
  expect(await player.button("Fast handling").getAttribute("aria-pressed")).toBe("true");
  expect(await player.button("Music").getAttribute("aria-pressed")).toBe("false");
  expect((await player.storage())["rdc-tetris.pace"]).toBe(values["rdc-tetris.pace"]);
  await player.keys("KeyJ", "KeyJ");
  expect(await player.description()).toBe("Versus, paused, score 72, rows 0");
  await player.keys("KeyL");
  expect(await player.description()).toBe("Practice, paused, score 38, rows 0");
});

test("storage that cannot be read gives a notice, plays on and is kept", async () => {
  const damaged = {
    ...asStored({ progress: "AAAA", keys: { left: 7 } }),
    "rdc-tetris.slot": "not JSON",
    "rdc-tetris.switches": '{"version":2,"data":{}}',
  };
  const player = await visit({ stored: damaged });
  expect(await player.notices()).toContain("saved progress could not be read");
  await player.keys("Digit1", "Space", "KeyL");
  expect(await player.notices()).toContain("save slot could not be read");
  expect(await player.description()).toMatch(/Marathon, in play, score [1-9]/);

  await player.keys("KeyK", "KeyM", "KeyP");
  await player.click("Change keys");
  await player.click("Defaults");
  const storage = await player.storage();
  for (const [key, text] of Object.entries(damaged)) {
    expect(storage[key]).not.toBe(text);
    expect(storage[`${key}.unreadable.1`]).toBe(text);
  }
});

test("a damaged pace gives a notice", async () => {
  const player = await visit({ stored: asStored({ pace: [[1]] }) });
  expect(await player.notices()).toContain("pace of the best Sprint could not be read");
});

test("a save whose game is impossible says so, and is kept", async () => {
  const block = withFields(blockOf("mode marathon; setting ghost off"), { place: 0 });
  const progress = Buffer.from(block).toString("base64");
  const player = await visit({ stored: asStored({ progress }) });
  expect(await player.notices()).toContain("saved game was impossible");
  await player.keys("Digit2");
  expect((await player.game()).cart.exports.setting(Setting.Ghost)).toBe(0);
  expect((await player.storage())["rdc-tetris.progress.unreadable.1"]).toContain(progress);

  const values = { "rdc-tetris.progress": JSON.stringify({ version: 1, data: progress }) };
  await player.drop(JSON.stringify({ kind: "rdc-tetris progress", version: 1, values }), "p.json");
  await expect.poll(() => player.notices()).toContain("file's saved game was impossible");
});

const refuse = "() => { throw new DOMException('refused') }";

test.each([
  ["blocked", `Object.defineProperty(window, "localStorage", { get: ${refuse} })`],
  ["full", `Storage.prototype.setItem = ${refuse}`],
])("%s storage gives a notice, and the game goes on", async (_, before) => {
  const player = await visit({ before });
  await player.keys("Digit1", "Space", "KeyK");
  expect(await player.notices()).toMatch(/nothing will be remembered[^]*could not be saved/);
  expect(await player.description()).toMatch(/in play, score [1-9]/);
});

test("full storage is named at each save, and what it refused can still be exported", async () => {
  const player = await visit({ before: `Storage.prototype.setItem = ${refuse}` });
  await player.keys("Digit1", "Space");
  await player.page.evaluate(() => document.querySelector("#notices").replaceChildren());
  await player.keys("KeyP");
  expect(await player.notices()).toContain("blocked or full");
  const file = await player.download(() => player.click("Export progress"));

  const elsewhere = await visit();
  await elsewhere.drop(String(file), "progress.json");
  await elsewhere.waitForPhase("paused");
  expect(await elsewhere.description()).toBe(await player.description());
});

test("tabs follow each other's keys and switches, and erase none", async () => {
  const first = await visit();
  // A tab that the browser has frozen hears of nothing.
  const deaf = await first.openTab("data:text/html,<body data-phase>deaf");
  await deaf.page.addInitScript(() =>
    addEventListener("storage", (event) => event.stopImmediatePropagation()),
  );
  await deaf.page.goto(first.page.url());
  const bind = async (player, label, key) => {
    await player.click("Change keys");
    await player.click(`Add a key for ${label}`);
    await player.keys(key);
    await player.click("Done");
  };
  await first.keys("KeyM");
  await bind(first, "Hard drop", "KeyH");
  await deaf.keys("KeyN");
  await bind(deaf, "Move left", "KeyJ");

  const table = () => first.pass().then(() => first.page.innerText("#controls"));
  await expect.poll(table, { timeout: 60_000 }).toMatch(/←AJ[^]*SpaceH/);
  for (const name of ["Sound", "Music"]) {
    expect(await first.button(name).getAttribute("aria-pressed")).toBe("false");
  }
});

test("an import merges, and loses nothing that was there", async () => {
  const exporter = await visit();
  await exporter.keys("Digit1", ...TOP_OUT);
  const { score } = await exporter.result();
  await exporter.keys("Digit2", "Space", "KeyK", "KeyM", "KeyP");
  await exporter.click("Fast handling");
  await exporter.page.evaluate(() => (localStorage["rdc-tetris.cart.1f.progress"] = "theirs"));
  expect(await exporter.page.innerText("#help-card")).toMatch(/Safari .* seven days/);
  const file = String(await exporter.download(() => exporter.click("Export progress")));

  const player = await visit();
  await player.keys("Digit3", ...TOP_OUT);
  const ownScore = (await player.result()).score;
  await player.keys("Digit5", "Space", "KeyP");
  const [ownGame, storage] = [await player.description(), await player.storage()];
  const choose = async (text, notice) => {
    const buffer = Buffer.from(text);
    await player.page.setInputFiles("#progress-file", { name: "p.json", mimeType: "", buffer });
    await expect.poll(() => player.notices(), { timeout: 60_000 }).toContain(notice);
    await player.pass();
  };
  await choose(file.slice(0, -40), "not a whole file");
  expect(await player.storage()).toEqual(storage);
  await choose(file.replaceAll("UkRD", "AAAA"), "the saved progress and the save slot.");
  expect(await player.description()).toBe(ownGame);
  await player.page.evaluate(() => document.querySelector("#notices").replaceChildren());

  await choose(`\uFEFF${file}`, "Progress imported");
  await player.reload();
  expect(await player.description()).toBe(await exporter.description());
  const { recordOf, setting } = (await player.game()).cart.exports;
  expect([recordOf(Mode.Marathon, 0), recordOf(Mode.Ultra, 0)]).toEqual([score, ownScore]);
  expect(setting(Setting.RepeatRate)).toBe(0);
  expect(await player.button("Sound").getAttribute("aria-pressed")).toBe("false");
  expect((await player.storage())["rdc-tetris.cart.1f.progress"]).toBe("theirs");
  await player.keys("Backspace");
  expect(await player.description()).toBe(ownGame);
});

test("the page starts where nothing large may be compiled or instantiated at once", async () => {
  const player = await visit({
    before:
      "WebAssembly.Instance = null;" +
      "WebAssembly.Module = new Proxy(WebAssembly.Module, { construct() { throw new RangeError() } })",
  });
  await player.keys("Digit1", "Space");
  await player.watch(String(await player.download()));
});
