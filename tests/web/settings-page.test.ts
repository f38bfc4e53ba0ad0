// The cart's Settings under a mouse and a finger. `player.game()` also proves each replay true.
import { expect, test } from "vitest";
import { Setting, SETTING_TABLE } from "../../sim/tetris/contract.ts";
import { PHONE, useBrowser } from "./browser.ts";

const visit = useBrowser();
const USUAL = SETTING_TABLE.rows.map(({ usual }) => usual);
const FAST = SETTING_TABLE.rows.map(({ usual, fast }) => (fast < 0 ? usual : fast));
const LAST_TOP = USUAL.length + 2 - 8;

async function pointAt({ page }, slot, across = 0.8) {
  const { x, y, width, height } = await page.locator("#screen").boundingBox();
  return { x: x + width * across, y: y + (height * (24 + 16 * slot)) / 160 };
}

async function click(player, slot, across?) {
  const { x, y } = await pointAt(player, slot, across);
  await player.page.mouse.click(x, y);
  await player.pass(500);
}

async function openSettings(player) {
  await player.keys("KeyO", "ArrowUp", "ArrowUp", "ArrowUp", "Enter");
  return player;
}

async function shown(player) {
  const { setting, menuRowAt } = (await player.game()).cart.exports;
  return { values: USUAL.map((_, which) => setting(which)), top: menuRowAt(24) };
}

async function wheel(player, pixels) {
  const { x, y } = await pointAt(player, 3);
  await player.page.mouse.move(x, y);
  await player.page.evaluate(() => {
    window.wheeled = new Promise((done) => addEventListener("wheel", () => done(true)));
  });
  await player.page.mouse.wheel(0, pixels);
  await player.page.evaluate(() => window.wheeled);
  await player.pass();
}

test("a row stays under the pointer, the wheel scrolls, and Defaults asks first", async () => {
  const player = await openSettings(await visit());
  for (let clicks = 0; clicks < 4; clicks++) await click(player, 7);
  const values = USUAL.with(Setting.SoftDrop, 100);
  expect(await shown(player)).toEqual({ values, top: 0 });

  await wheel(player, 5000);
  expect(await shown(player)).toEqual({ values, top: LAST_TOP });
  const { x, y } = await pointAt(player, 7);
  await player.page.mouse.dblclick(x, y);
  await click(player, 7, 0.2);
  expect((await shown(player)).values).toEqual(values);
  await click(player, 7);
  await click(player, 7);
  await wheel(player, -5000);
  expect(await shown(player)).toEqual({ values: USUAL, top: 0 });
});

test("a swipe scrolls by as many rows as it covers, and changes nothing", async () => {
  const player = await visit(PHONE);
  await player.click("Records and settings");
  await player.page.locator("#screen").scrollIntoViewIfNeeded();
  await click(player, 4);
  const touch = await player.page.context().newCDPSession(player.page);
  const send = (type, ...touchPoints) =>
    touch.send("Input.dispatchTouchEvent", { type, touchPoints });
  await send("touchStart", await pointAt(player, 6));
  for (const slot of [5, 4, 2.5]) await send("touchMove", await pointAt(player, slot));
  await send("touchEnd");
  await player.pass();
  expect(await shown(player)).toEqual({ values: USUAL, top: 3 });
});

test("after Fast handling in a pause, Settings shows its values, and Defaults holds", async () => {
  const player = await visit();
  await player.keys("Digit1", "Space", "KeyP");
  await player.click("Fast handling");
  await openSettings(player);
  expect(await shown(player)).toEqual({ values: FAST, top: 0 });
  expect((await player.presses()).slice(0, 2)).toEqual(["hard", "pause"]);

  await player.keys("ArrowUp", "Enter", "ArrowRight", "KeyR");
  expect((await shown(player)).values).toEqual(USUAL);
  await player.reload();
  expect((await shown(player)).values).toEqual(USUAL);
});
