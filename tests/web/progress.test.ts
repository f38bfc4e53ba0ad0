import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Mode, Setting } from "../../assembly/contract.ts";
import { Player, useBrowser } from "./browser.ts";

const visit = useBrowser();
const TOP_OUT = Array(16).fill("Space");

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
  const second = new Player(await first.page.context().newPage());
  await second.page.goto(first.page.url());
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
  const second = new Player(await first.page.context().newPage());
  await second.page.goto(first.page.url());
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

test("what version 1 stored still opens", async () => {
  const stored = JSON.parse(readFileSync(new URL("storage-1.json", import.meta.url), "utf8"));
  const player = await visit();
  await player.page.evaluate((stored) => Object.assign(localStorage, stored), stored);
  await player.reload();
  expect(await player.notices()).toBe("");
  expect(await player.description()).toBe("Sprint, paused, score 72, rows 0");
  expect(await player.button("Music").getAttribute("aria-pressed")).toBe("false");
  await player.keys("KeyJ");
  expect(await player.description()).toBe("Marathon, paused, score 38, rows 0");
});

test.each([
  "not JSON",
  "null",
  '{"version":1,"data":"AAAA"}',
  '{"version":1,"data":{"left":7}}',
  '{"version":2,"data":{}}',
])("storage holding %s gives a notice, plays on and is kept", async (text) => {
  const keys = ["progress", "slot", "switches", "keys"].map((name) => `rdc-tetris.${name}`);
  const player = await visit();
  const damaged = Object.fromEntries(keys.map((key) => [key, text]));
  await player.page.evaluate((damaged) => Object.assign(localStorage, damaged), damaged);
  await player.reload();
  expect(await player.notices()).toContain("saved progress could not be read");
  await player.keys("Digit1", "Space", "KeyL");
  expect(await player.notices()).toContain("save slot could not be read");
  expect(await player.description()).toMatch(/Marathon, in play, score [1-9]/);

  await player.keys("KeyK", "KeyM", "KeyP");
  await player.click("Change keys");
  await player.click("Defaults");
  const storage = await player.storage();
  for (const key of keys) {
    expect(storage[key]).not.toBe(text);
    expect(storage[`${key}.unreadable.1`]).toBe(text);
  }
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
