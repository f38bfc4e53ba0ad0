import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { Setting } from "../../assembly/contract.ts";
import { enlarge } from "../../sim/console/picture.ts";
import { useBrowser } from "./browser.ts";

const visit = useBrowser();

test("nothing runs until Enter or a click, and then the screen stands alone", async () => {
  const player = await visit({ viewport: { width: 1280, height: 800 } });
  await player.pass(5000);
  await player.keys("Space", "ArrowLeft");
  expect(await player.result()).toMatchObject({ mode: "classic", playedMs: 0 });
  await player.keys("Enter");
  expect(await player.phase()).toBe("playing");
  expect(await player.page.getByRole("button").count()).toBe(0);
  const box = await player.page.locator("#screen").boundingBox();
  expect(box).toEqual({ x: 320, y: 0, width: 640, height: 800 });

  await player.reload();
  await player.page.click("#screen");
  await player.pass();
  expect(await player.phase()).toBe("playing");
});

test("every default key sends its action", async () => {
  const player = await visit();
  const keys = {
    left: "ArrowLeft KeyA",
    right: "ArrowRight KeyD",
    soft: "ArrowDown KeyS",
    cw: "ArrowUp KeyW KeyX",
    ccw: "KeyZ KeyQ",
    hold: "KeyC ShiftLeft ShiftRight",
    hard: "Space",
    pause: "Escape KeyP",
  };
  await player.keys("Digit1", ...Object.values(keys).flatMap((codes) => codes.split(" ")));
  const wanted = Object.entries(keys).flatMap(([name, codes]) => codes.split(" ").map(() => name));
  expect(await player.presses()).toEqual(wanted);
  expect((await player.result()).score).toBeGreaterThan(0);
  await player.keys("KeyR");
  expect(await player.result()).toMatchObject({ mode: "marathon", score: 0, hold: null });

  const modes = ["Marathon", "Sprint", "Ultra", "Classic", "Arcade", "Five"];
  for (const [index, mode] of modes.entries()) {
    await player.keys(`Digit${index + 1}`);
    expect(await player.description()).toContain(`${mode}, in play`);
  }
});

test("keys go by their place, and the browser keeps its shortcuts", async () => {
  const player = await visit();
  await player.keys("Digit1");
  const isTaken = (init) =>
    player.page.evaluate((init) => {
      const send = (type) =>
        document.body.dispatchEvent(
          new KeyboardEvent(type, { ...init, bubbles: true, cancelable: true }),
        );
      return [!send("keydown"), send("keyup")][0];
    }, init);
  // AZERTY prints Q where QWERTY has A.
  expect(await isTaken({ code: "KeyA", key: "q" })).toBe(true);
  expect(await isTaken({ code: "KeyD", repeat: true })).toBe(true);
  for (const shortcut of [
    { code: "KeyR", ctrlKey: true },
    { code: "KeyL", metaKey: true },
    { code: "ArrowLeft", altKey: true },
    { code: "F5" },
    { code: "Tab" },
  ]) {
    expect(await isTaken(shortcut)).toBe(false);
  }
  expect(await player.presses()).toEqual(["left"]);
});

test("Space drops rather than working a focused button, but works it while paused", async () => {
  const player = await visit();
  await player.keys("KeyV", "Digit1");
  await player.button("Pause").focus();
  await player.keys("Space");
  expect(await player.presses()).toEqual(["hard"]);
  await player.keys("KeyP");
  await player.button("Music").focus();
  await player.keys("Space");
  expect(await player.button("Music").getAttribute("aria-pressed")).toBe("false");
});

test("in Five a click starts, and R replaces a falling piece but restarts a paused game", async () => {
  const player = await visit();
  await player.keys("Digit6");
  await player.pass(2000);
  expect((await player.result()).playedMs).toBe(0);
  await player.page.click("#screen");
  await player.keys("KeyR");
  expect(await player.presses()).toEqual(["click", "hold"]);
  await player.keys("KeyP", "KeyR");
  expect(await player.result()).toMatchObject({ state: "falling", playedMs: 0 });
});

test("the cart's menu works with arrows, Enter and Esc, or the numbers that it shows", async () => {
  const player = await visit();
  await player.keys("KeyO", "ArrowUp", "ArrowUp", "ArrowUp", "Enter", "ArrowDown", "ArrowRight");
  expect((await player.game()).cart.exports.setting(Setting.RepeatRate)).toBe(50);
  await player.keys("Escape", "Escape");
  expect(await player.phase()).toBe("paused");
  await player.keys("KeyO", "ArrowRight", "ArrowDown", "ArrowRight", "Enter");
  expect(await player.result()).toMatchObject({ mode: "marathon", level: 2, state: "falling" });
  await player.keys("KeyO", "Digit7", "Digit5");
  expect(await player.result()).toMatchObject({ mode: "sprint", level: 2 });
});

test("keys can be rebound, are remembered, and can be put back", async () => {
  const player = await visit();
  await player.click("Change keys");
  await player.click("Add a key for Hard drop");
  await player.keys("KeyA");
  expect(await player.page.innerText("#key-message")).toBe(
    "A is now Hard drop, no longer Move left.",
  );
  await player.click("Remove Space from Hard drop");
  await player.click("Add a key for Pause");
  await player.keys("Tab");
  expect(await player.page.innerText("#key-message")).toContain("kept for the browser");

  await player.reload();
  await player.keys("Digit1", "KeyA", "Space", "KeyP");
  await player.click("Change keys");
  await player.click("Defaults");
  await player.click("Done");
  await player.keys("KeyP", "KeyA");
  expect(await player.presses()).toEqual(["hard", "pause", "pause", "left"]);
});

test("Esc can be given back to Pause, and Enter reaches the game after the dialog", async () => {
  const player = await visit();
  await player.click("Change keys");
  await player.click("Remove Esc from Pause");
  await player.click("Add a key for Pause");
  await player.keys("Escape");
  await player.click("Done");
  await player.keys("Enter");
  expect(await player.phase()).toBe("playing");
  await player.keys("Escape");
  expect(await player.phase()).toBe("paused");
});

test("I saves the screen as a PNG, and F goes to full screen and back", async () => {
  const player = await visit();
  await player.keys("Digit1", "Space");
  const png = PNG.sync.read(await player.download(() => player.keys("KeyI")));
  const { rgba } = enlarge((await player.game()).cart.screen.picture, 4);
  expect(png.data.equals(Buffer.from(rgba))).toBe(true);

  await player.keys("KeyF");
  await player.page.waitForFunction(() => document.fullscreenElement, null, { polling: 20 });
  await player.keys("F11");
  await player.page.waitForFunction(() => !document.fullscreenElement, null, { polling: 20 });
});
