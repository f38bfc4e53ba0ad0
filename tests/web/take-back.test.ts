import { expect, test } from "vitest";
import { PHONE, useBrowser } from "./browser.ts";

const visit = useBrowser();

const position = ({ mode, board, score, active, hold, next }) => ({
  mode,
  board,
  score,
  active,
  hold,
  next,
});

test("whatever replaces a game, one press takes it back with its whole replay", async () => {
  const player = await visit();
  await player.keys("Digit5", "Space", "KeyK", "Digit1", "Space", "KeyC", "Space", "KeyP");
  const game = position(await player.result());
  const ways = [
    ["KeyR"],
    ["Digit4"],
    ["KeyL"],
    ["KeyO", "ArrowDown", "ArrowDown", "Enter"],
    ["KeyO", "ArrowDown", "ArrowDown", "Digit5"],
    ["KeyR", "KeyR", "Digit2"],
  ];
  for (const way of ways) {
    await player.keys(...way);
    expect(position(await player.result()), `${way}`).not.toEqual(game);
    await player.keys("Backspace");
    expect(await player.phase(), `${way}`).toBe("paused");
    expect(position(await player.result()), `${way}`).toEqual(game);
  }
  expect((await player.presses()).slice(0, 3)).toEqual(["hard", "hold", "hard"]);
});

test("it works by one click, in play and after a reload, and costs no game itself", async () => {
  const player = await visit();
  await player.keys("Digit1", "Space", "KeyP");
  const first = await player.description();
  await player.keys("KeyR");
  await player.click("Take back");
  expect(await player.description()).toBe(first);

  await player.keys("Digit2", "Space", "KeyP");
  const second = await player.description();
  await player.keys("Digit3");
  await player.reload();
  for (const game of [second, first, second]) {
    await player.click("Take back");
    expect(await player.description()).toBe(game);
  }
});

test("during a replay, no key saves or replaces the hidden game", async () => {
  const player = await visit();
  await player.keys("Digit5", "Space", "KeyK", "Digit1", "Space", "KeyP");
  const [game, storage] = [await player.description(), await player.storage()];
  await player.watch("at 60000 end");
  await player.keys("KeyK", "KeyL", "Digit2", "Backspace");
  expect(await player.notices()).toContain("Close the replay first");
  await player.keys("Escape");
  expect(await player.description()).toBe(game);
  expect(await player.storage()).toEqual(storage);
});

test("a restored game takes what its screen and the panel say", async () => {
  const player = await visit();
  await player.keys("Digit1", "Space");
  for (const key of ["Escape", "KeyP"]) {
    await player.reload();
    await player.keys(key);
    expect(await player.phase()).toBe("playing");
  }
  await player.keys("KeyV");
  await player.reload();
  await player.page.keyboard.down("Digit3");
  await player.pass(600);
  expect(await player.phase()).toBe("menu");
  await player.page.keyboard.up("Digit3");
  await player.reload();
  await player.keys("Digit4");
  expect(await player.description()).toMatch(/Marathon, in play, score [1-9]/);
});

test("only the Controller view's screen names the numbered buttons", async () => {
  const player = await visit();
  const inkInRightMargin = async () => {
    const pixels = await player.pixels();
    const isInk = (x, y) => pixels[(y * 128 + x) * 4 + 2] > 0x40;
    return Array.from({ length: 22 * 24 }, (_, at) =>
      isInk(102 + (at % 22), 128 + Math.floor(at / 22)),
    );
  };
  await player.keys("Digit4", "KeyP");
  expect(await inkInRightMargin()).not.toContain(true);
  await player.keys("KeyV");
  expect(await inkInRightMargin()).toContain(true);
});

test("the second half of a double click does nothing", async () => {
  const player = await visit();
  await player.keys("Digit1", "Space", "KeyV");
  for (const target of [player.button("Continue"), player.page.locator("#screen")]) {
    await player.reload();
    await target.dblclick();
    await player.pass();
    expect(await player.phase()).toBe("playing");
    await player.keys("KeyV");
  }
});

test("nor does the second of two taps, wherever the layout has moved to", async () => {
  const player = await visit(PHONE);
  await player.keys("Enter", "Space");
  await player.reload();
  const records = player.button("Records and settings");
  await records.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await records.boundingBox();
  const tap = async (ms) => {
    await player.page.touchscreen.tap(x + width * 0.8, y + height / 2);
    await player.pass(ms);
  };
  await tap(120);
  // Whatever the size of the phone, Restart now lies under the finger.
  await player.button("Restart").evaluate((button, top) => {
    button.style.cssText = `position: fixed; inset: ${top}px 0 auto; height: 60px; z-index: 9`;
  }, y);
  await tap(1000);
  expect(await player.phase()).toBe("menu");
});
