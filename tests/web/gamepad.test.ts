import { expect, test } from "vitest";
import { useBrowser } from "./browser.ts";
import { installPad } from "./pad.ts";

const visit = useBrowser();
const [SOUTH, EAST, WEST, NORTH, LB, RB, LT, RT, SELECT, START, L3, R3, UP, DOWN, LEFT, RIGHT] =
  Array(16).keys();

async function withPad(mapping = "standard") {
  const player = await visit({ before: installPad });
  await player.page.evaluate((mapping) => window.plugIn(mapping), mapping);
  /** Each tap is over before the next frame. */
  const tap = async (...buttons) => {
    for (const button of buttons) {
      await player.page.evaluate((button) => {
        for (const pressed of [true, false]) {
          window.pad.buttons[button].pressed = pressed;
          window.pass(5, 0);
        }
        window.pass(10, 60);
      }, button);
    }
  };
  const tilt = async (x) => {
    await player.page.evaluate((x) => (window.pad.axes[0] = x), x);
    await player.pass();
  };
  return { player, tap, tilt };
}

test("a pad plays, from the launch panel on", async () => {
  const { player, tap, tilt } = await withPad();
  await player.pass();
  const hint = "To start, press the gamepad's Start button.";
  expect(await player.notices()).toContain(hint);
  expect(await player.page.innerText("#game-card")).toContain(hint);
  await tap(START, LEFT, RIGHT, DOWN, UP, NORTH, SOUTH, EAST, WEST, LB, RB, RT, START);
  expect((await player.presses()).join(" ")).toBe(
    "left right soft hard hard cw ccw hold hold hold flip pause",
  );
  expect(await player.page.innerText("#controls")).toContain("South");
  await tap(SELECT);
  for (const x of [0.2, -0.6, -0.45, -0.6, 0, 1]) await tilt(x);
  expect(await player.presses()).toEqual(["left", "right"]);

  for (const mode of ["Arcade", "Five", "Dig"]) {
    await tap(R3);
    expect(await player.description()).toContain(mode);
  }
});

test("a pad opens and works the cart's menu", async () => {
  const { player, tap } = await withPad();
  await tap(L3, EAST);
  expect(await player.phase()).toBe("paused");
  await tap(L3, RIGHT, DOWN, DOWN, UP, RIGHT, DOWN, SOUTH);
  expect(await player.result()).toMatchObject({ mode: "marathon", level: 2, state: "falling" });
});

test("unplugging pauses and lets go, and plugging in again works", async () => {
  const { player, tap, tilt } = await withPad();
  await player.keys("Digit1");
  await tilt(1);
  await player.page.evaluate(() => window.unplug());
  await player.pass();
  expect(await player.notices()).toContain("disconnected");
  const { state, active } = await player.result();
  expect(state).toBe("paused");
  await player.page.evaluate(() => window.plugIn("standard"));
  await tap(START);
  await player.pass(500);
  expect(await player.result()).toMatchObject({ state: "falling", active });
});

test("a pad without the standard mapping gets a notice and does nothing", async () => {
  const { player, tap } = await withPad("");
  expect(await player.notices()).toContain('"<b>Pad</b>" lacks the standard mapping');
  await tap(START, SELECT);
  expect(await player.phase()).toBe("launch");
});

test("Start plays again after the end, and the left trigger takes back what Select restarts", async () => {
  const { player, tap } = await withPad();
  await tap(START, ...Array(20).fill(NORTH));
  expect(await player.phase()).toBe("over");
  await tap(START, NORTH);
  const { state, board } = await player.result();
  expect(state).toBe("falling");
  await tap(SELECT, START, LT);
  expect(await player.result()).toMatchObject({ state: "paused", board });
});
