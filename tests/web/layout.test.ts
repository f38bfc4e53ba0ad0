import { expect, test } from "vitest";
import { BlockKind, Mode, Setting } from "../../sim/tetris/contract.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { asStored, PHONE, useBrowser } from "./browser.ts";
import { expectSoundAt } from "./layout.ts";
import { sampleOf } from "../support/sweep.ts";

const visit = useBrowser();

test("at every size, in both views and every phase, nothing covers the screen or a control", async () => {
  const player = await visit();
  const sizes = "320x568 667x280 820x1180 900x780 1133x670 1180x750 1280x800 1920x1080".split(" ");
  // Practice after another game has the most buttons.
  const phases = {
    launch: () => player.pass(),
    playing: () => player.keys("Digit1", "Space", "Digit8"),
    paused: () => player.keys("KeyP"),
    menu: () => player.keys("KeyO"),
    over: () => player.keys("KeyR", ...Array(20).fill("Space")),
    replay: () => player.watch("at 5 press left\nat 9 press left\nat 60000 end"),
  };
  // In a sample, each state has its turn at a third of the sizes.
  const someSizes = () => (sizes.push(sizes.shift()), sampleOf(sizes, 3));
  for (const [phase, enter] of Object.entries(phases)) {
    await enter();
    expect(await player.phase()).toBe(phase);
    for (const view of ["Play", "Controller"]) {
      await expectSoundAt(player, someSizes(), `${phase}, ${view} view`);
      await player.keys("KeyV");
    }
  }
  await player.keys("Escape");
  await player.click(/^Link/);
  await expectSoundAt(player, sizes, "Link");
});

test("on a phone the buttons suit a thumb, and none moves from the first screen on", async () => {
  const cart = loadCart();
  cart.start(null);
  cart.exports.setSetting(Setting.ExtraButtons, 1);
  const progress = Buffer.from(cart.save(BlockKind.Stored)).toString("base64");
  const player = await visit({ ...PHONE, stored: asStored({ progress }) });
  const sizes = ["320x568", "390x700", "667x280"];
  const places = async (state) => {
    const found = [];
    for (const size of sizes) {
      await expectSoundAt(player, [size], state);
      const names = [/^Button 5/, "Restart"];
      found.push(await Promise.all(names.map((name) => player.button(name).boundingBox())));
    }
    return found;
  };
  const first = await places("launch");
  for (const [{ width, height }] of first)
    expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
  await player.keys("Enter", "Space");
  expect(await player.page.innerText("#handheld")).toContain("Hold 5: hard drop");
  expect(await places("playing")).toEqual(first);
  await player.keys("KeyR");
  expect(await player.button("Take back").isVisible()).toBe(true);
  expect(await places("with Take back")).toEqual(first);
  await player.keys("KeyV", "Digit8", "KeyV");
  expect(await places("with Undo and Redo")).toEqual(first);
});

test("many keys on one action and the largest records break no layout", async () => {
  const cart = loadCart();
  cart.start(null);
  for (const mode of [Mode.Marathon, Mode.Sprint]) cart.exports.setRecord(mode, 0, 9_999_999);
  const keys = ["BrowserFavorites", ...Array.from({ length: 10 }, (_, key) => `Numpad${key}`)];
  const player = await visit({
    stored: asStored({
      progress: Buffer.from(cart.save(BlockKind.Stored)).toString("base64"),
      keys: { hold: keys, save: ["MediaTrackPrevious"], marathon: ["NumpadMultiply"] },
    }),
  });
  expect(await player.page.innerText("#modes")).toContain("9,999,999");
  await expectSoundAt(player, ["320x568", "1280x800"], "panel");
  await player.click("Change keys");
  await expectSoundAt(player, ["320x568", "1280x800"], "key editor");
  await player.click("Done");
  await player.click("Flash the controller");
  await expectSoundAt(player, ["320x568", "1280x800"], "flashing");
});

test("a notice shows in front of a dialog", async () => {
  const player = await visit({ ...PHONE, before: "Storage.prototype.setItem = () => { throw 0 }" });
  await player.click("Change keys");
  await player.click("Defaults");
  const isInFront = await player.page.locator("#notices p").evaluate((notice) => {
    const { x, y } = notice.getBoundingClientRect();
    notice.style.pointerEvents = "auto";
    return document.elementFromPoint(x + 9, y + 9) === notice;
  });
  expect(isInFront).toBe(true);
});

test("Tab reaches every control, each with a name and a visible focus", async () => {
  const player = await visit();
  await player.keys("KeyV");
  const count = await player.page.locator("button:visible:enabled").count();
  expect(count).toBeGreaterThan(25);
  const names = new Set();
  for (let left = count; left > 0; left--) {
    await player.page.keyboard.press("Tab");
    const focused = player.page.locator(":focus");
    names.add(/button "(.+)"/.exec(await focused.ariaSnapshot())[1]);
    expect(await focused.evaluate((button) => getComputedStyle(button).outline)).toMatch(
      /solid 2px/,
    );
  }
  expect(names.size).toBe(count);
});
