import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { Setting } from "../../sim/tetris/contract.ts";
import { enlarge } from "../../sim/console/picture.ts";
import { asStored, useBrowser } from "./browser.ts";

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
    flip: "KeyE",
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
  await player.keys("KeyO", "ArrowRight", "ArrowDown", "ArrowRight", "ArrowDown", "Enter");
  expect(await player.result()).toMatchObject({ mode: "marathon", level: 2, state: "falling" });
  await player.keys("KeyO", "Digit7", "Digit3", "Digit3", "Digit5");
  expect(await player.result()).toMatchObject({ mode: "sprint" });
});

test("keys can be rebound, are remembered, and can be put back", async () => {
  const player = await visit();
  await player.click("Change keys");
  await player.click("Add a key for Hard drop");
  await player.keys("KeyA");
  expect(await player.page.innerText("#key-message")).toBe(
    "A is now Hard drop, no longer Move left. In the Controller view it is Button 2, not Hard drop.",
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

test("a second key for an action counts while the first is down", async () => {
  const player = await visit();
  await player.keys("Digit1");
  await player.page.keyboard.down("ArrowUp");
  await player.keys("KeyX", "KeyW");
  expect((await player.result()).active.rotation).toBe(3);
});

test("a right-click menu pauses, and releases a key whose release it swallows", async () => {
  const player = await visit();
  await player.keys("Digit1");
  await player.page.keyboard.down("ArrowLeft");
  await player.page.click("#screen", { button: "right" });
  const { state, active } = await player.result();
  expect(state).toBe("paused");
  await player.keys("Enter");
  await player.pass(600);
  expect(await player.result()).toMatchObject({ state: "falling", active });
});

test("neither the key editor, closed with Esc, nor the speed list keeps the keys", async () => {
  const player = await visit();
  await player.button("Change keys").focus();
  await player.keys("Enter", "Escape", "Enter");
  expect(await player.phase()).toBe("playing");

  await player.watch("at 60000 end");
  await player.page.getByLabel("Speed").focus();
  await player.keys("Space");
  expect(await player.page.innerText("#replay-toggle")).toBe("Play");
  await player.keys("ArrowUp");
  expect(await player.page.getByLabel("Speed").inputValue()).toBe("2");
});

test("rebound keys go the right way in the menu, and new actions take no key that is in use", async () => {
  const keys = { cw: ["KeyE"], soft: ["KeyD"], left: ["KeyS"], right: ["KeyF"], fullscreen: [] };
  const player = await visit({ stored: asStored({ keys }) });
  await player.keys(
    "KeyO",
    "KeyF",
    "KeyD",
    "KeyD",
    "KeyE",
    "KeyF",
    "KeyF",
    "KeyS",
    "KeyD",
    "Space",
  );
  expect(await player.result()).toMatchObject({ mode: "marathon", level: 2 });
  await player.keys("KeyE", "KeyP");
  expect(await player.presses()).toEqual(["cw", "pause"]);
  expect(await player.page.getByRole("row", { name: "Half turn" }).innerText()).toMatch(/turn\s*$/);
});

test("the table of controls follows the mode", async () => {
  const player = await visit();
  const tableIn = async (key) => {
    await player.keys(key, "KeyP");
    return (await player.page.innerText("#controls")).replace(/\s+/g, " ");
  };
  expect(await tableIn("Digit1")).toContain("Half turn E Hold piece CShift Pause");
  expect(await tableIn("Digit4")).toContain("ZQ Replace piece CShift Pause");
  expect(await tableIn("Digit6")).toMatch(/Replace piece CShiftR in play .* Restart R if stopped/);
});

test("with no Fullscreen API the button says so", async () => {
  const before = () => {
    for (const name of ["fullscreenElement", "fullscreenEnabled", "exitFullscreen"]) {
      delete Document.prototype[name];
    }
    delete Element.prototype.requestFullscreen;
  };
  const player = await visit({ before });
  await player.click("Full screen");
  expect(await player.notices()).toContain("does not allow full screen");
  expect(await player.button("Full screen").getAttribute("aria-pressed")).toBe("false");
});
