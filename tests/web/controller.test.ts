import { expect, test } from "vitest";
import { useBrowser } from "./browser.ts";

const visit = useBrowser();
const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };

async function centreOf(player, number) {
  const box = await player.button(new RegExp(`^Button ${number}:`)).boundingBox();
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
    await player.pass();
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
  await touch("touchCancel");
  expect(await player.page.locator(".pad .down").count()).toBe(0);

  await touch("touchStart", pause);
  await touch("touchEnd");
  expect(await player.phase()).toBe("paused");
  expect(await centreOf(player, 4)).toEqual(pause);
  expect(await player.presses()).toEqual(["button6", "button3", "button4"]);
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
