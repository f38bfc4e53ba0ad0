import { expect, test } from "vitest";
import { Page, Setting } from "../../sim/tetris/contract.ts";
import { PHONE, useBrowser } from "./browser.ts";

const visit = useBrowser();

async function centreOf(player, number) {
  const box = await player.button(new RegExp(`^Button ${number}`)).boundingBox();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2, id: number };
}

const filledCells = ({ board }) => board.join("").replaceAll(".", "").length;

test("the mouse makes short and long presses", async () => {
  const player = await visit();
  await player.click("Controller");
  await player.click("Start");
  const { mouse } = player.page;
  const hold = async (number, ms) => {
    const { x, y } = await centreOf(player, number);
    await mouse.move(x, y);
    await mouse.down();
    await player.pass(ms);
    // The release counts wherever the pointer has got to.
    await mouse.move(1, 1);
    await mouse.up();
    await player.pass(50);
  };
  const { cells } = (await player.result()).active;
  await hold(6, 30);
  await hold(5, 480);
  expect((await player.result()).active.cells).toEqual(cells.map(([x, y]) => [x - 1, y + 1]));
  await hold(5, 520);
  expect(filledCells(await player.result())).toBe(4);

  const place = await centreOf(player, 4);
  await hold(4, 50);
  expect(await player.phase()).toBe("paused");
  expect(await centreOf(player, 4)).toEqual(place);
  await hold(3, 520);
  expect(await player.phase()).toBe("menu");
  expect((await player.page.locator(".pad small").allInnerTexts()).join(" ").trim()).toBe(
    "up down back choose less more",
  );
});

test("a phone opens on the Controller, where two fingers hold two buttons", async () => {
  const player = await visit(PHONE);
  await player.button(/^Marathon/).tap();
  await player.pass();
  const session = await player.page.context().newCDPSession(player.page);
  const touch = async (type, ...touchPoints) => {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await player.pass();
  };
  const [left, turn, pause] = await Promise.all([6, 3, 4].map((n) => centreOf(player, n)));
  await touch("touchStart", left);
  await touch("touchStart", left, turn);
  expect(await player.page.locator(".pad .down").count()).toBe(2);
  await touch("touchEnd", turn);
  await player.pass(400);
  const { active } = await player.result();
  expect(active.rotation).toBe(1);
  expect(Math.min(...active.cells.map(([x]) => x))).toBe(0);
  await touch("touchMove", { ...(await centreOf(player, 7)), id: left.id });
  expect(await player.page.locator(".pad .down strong").allInnerTexts()).toEqual(["7"]);
  await touch("touchCancel");
  expect(await player.page.locator(".pad .down").count()).toBe(0);

  await touch("touchStart", pause);
  await touch("touchEnd");
  expect(await player.phase()).toBe("paused");
  expect(await centreOf(player, 4)).toEqual(pause);
  expect(await player.presses()).toEqual(["button6", "button3", "button7", "button4"]);
});

test("the drawing has the buttons where the silkscreen has them", async () => {
  const player = await visit(PHONE);
  const centres = await Promise.all([1, 2, 3, 4, 5, 6, 7, 8].map((n) => centreOf(player, n)));
  const along = (axis, other) =>
    centres
      .toSorted((a, b) => Math.round((a[axis] - b[axis]) / 4) || a[other] - b[other])
      .map(({ id }) => id)
      .join("");
  expect([along("x", "y"), along("y", "x")]).toEqual(["24136857", "48236715"]);
});

test("the keys on the drawing press the board's own buttons", async () => {
  const player = await visit();
  await player.keys("KeyV", "Digit1");
  const arrows = { "←": "ArrowLeft", "→": "ArrowRight", "↑": "ArrowUp", "↓": "ArrowDown" };
  const labels = await player.page.locator(".pad kbd").allInnerTexts();
  const numbers = await player.page.locator(".pad strong").allInnerTexts();
  await player.keys(...labels.map((label) => arrows[label] ?? `Key${label}`));
  expect(numbers.toSorted().join("")).toBe("12345678");
  expect(await player.presses()).toEqual(numbers.map((number) => `button${number}`));
});

test("in the Controller view, the key 4 does what the pause screen says of button 4", async () => {
  const player = await visit();
  await player.keys("Digit1", "Space", "Escape", "KeyV", "Digit4");
  expect(await player.result()).toMatchObject({
    mode: "marathon",
    state: "falling",
    score: expect.toSatisfy((score) => score > 0),
  });
});

test("in the Play view the mouse alone works the cart's menu", async () => {
  const player = await visit();
  await player.click("Records and settings");
  const clickRow = async (row, across) => {
    const { width, height } = await player.page.locator("#screen").boundingBox();
    const position = { x: width * across, y: (height * (24 + 16 * row)) / 160 };
    await player.page.click("#screen", { position });
    await player.pass();
  };
  await clickRow(4, 0.3);
  await clickRow(3, 0.8);
  expect((await player.game()).cart.exports.setting(Setting.Ghost)).toBe(0);
  await player.click("Down");
  await player.click("More");
  expect((await player.game()).cart.exports.setting(Setting.Stats)).toBe(1);
  await player.click("Back");
  for (const [row, across] of [
    [0, 0.8],
    [1, 0.2],
    [1, 0.8],
    [1, 0.8],
    [1, 0.8],
    [1, 0.2],
    [2, 0.5],
  ]) {
    await clickRow(row, across);
  }
  expect(await player.result()).toMatchObject({ mode: "marathon", level: 3, state: "falling" });
  await player.keys("KeyP");
  expect(await player.button(/^Marathon/).innerText()).toContain("Starts at level 3");
});

test("in the Play view the mouse alone remaps the buttons, and holds one to leave the self-test", async () => {
  const player = await visit();
  const cartNow = async () => (await player.game()).cart.exports;
  await player.keys("KeyO", "ArrowUp", "ArrowUp", "Enter");
  for (const number of [1, 8, 2, 3, 5, 4]) await player.click(`Button ${number}`);
  const { buttonFor } = await cartNow();
  expect([buttonFor(5), buttonFor(6)]).toEqual([0, 7]);

  await player.click("Down");
  await player.click("Choose");
  await player.click("Button 4");
  expect((await cartNow()).menuPage()).toBe(Page.SelfTest);
  await player.page.mouse.down();
  await player.pass(1200);
  await player.page.mouse.up();
  expect((await cartNow()).menuPage()).not.toBe(Page.SelfTest);
  await player.click("Back");
  await player.click("Resume");
  expect((await cartNow()).countedInputs(), "buttons left down").toBe(0);
});
