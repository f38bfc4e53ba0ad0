import { expect, test } from "vitest";
import { Input, Mode } from "../../sim/tetris/contract.ts";
import { INPUTS } from "../../sim/tetris/names.ts";
import { MODES } from "../support/game.ts";
import { Random } from "../../sim/console/random.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import { writeScript } from "../../sim/console/script/write.ts";
import { LiveTetris } from "../../sim/tetris/web/live-tetris.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { replayed, useBrowser } from "./browser.ts";

const visit = useBrowser();

function liveGame(mode: Mode) {
  const game = new LiveTetris(loadCart());
  game.powerUp(null, 7);
  game.newGame(mode);
  return game;
}

test("at any frame rate, 7 seconds are 7,000 steps", async () => {
  const player = await visit();
  for (const hz of [60, 144, 240]) {
    await player.page.keyboard.press("Digit4");
    await player.pass(7000, hz);
    expect((await player.result()).playedMs, `${hz} Hz`).toBe(7000);
  }
});

test("taps between two frames all count, each at its own time", async () => {
  const player = await visit();
  await player.page.keyboard.press("Digit4");
  for (const ms of [5, 0, 5]) {
    await player.pass(ms, 0);
    await player.page.keyboard.press("ArrowLeft");
  }
  const { replay } = await player.game();
  expect(replay.changes.filter(({ inputs }) => inputs).map(({ at }) => at)).toEqual([6, 8, 11]);
});

test("the game runs on the browser's own clock and frames", async () => {
  const player = await visit({ realTime: true });
  await player.page.keyboard.press("Digit1");
  await player.page.keyboard.down("ArrowDown");
  await player.page.waitForSelector('#screen[aria-label*="in play"]:not([aria-label*="score 0"])');
  await player.page.keyboard.press("Escape");
  await player.page.waitForSelector('[data-phase="paused"]');
  const { score } = replayed(await player.download()).result;
  expect(await player.description()).toBe(`Marathon, paused, score ${score}, rows 0`);
});

test("losing focus pauses, and releases a key whose release never comes", async () => {
  const player = await visit();
  await player.keys("Digit1");
  await player.page.keyboard.down("ArrowLeft");
  await player.page.evaluate(() => dispatchEvent(new Event("blur")));
  await player.pass();
  const paused = await player.result();
  expect(paused.state).toBe("paused");
  await player.keys("Enter");
  await player.pass(600);
  expect(await player.result()).toMatchObject({ state: "falling", active: paused.active });
});

test.each(["Button4", "Button5", "Pause"])("suspending with %s down ends paused", (name) => {
  for (const heldMs of [0, 5, 100]) {
    const game = liveGame(Mode.Classic);
    const { active } = resultOf(game.cart);
    game.setInputs(Input[name], 50);
    game.advanceTo(50 + heldMs);
    game.suspend();
    game.advanceTo(1000);
    expect(resultOf(game.cart)).toMatchObject({ state: "paused", active });
  }
});

test("a sleeping machine does not play on, and a long pause does not fill the replay", () => {
  const game = liveGame(Mode.Classic);
  game.advanceTo(3_600_000);
  expect(resultOf(game.cart).playedMs).toBe(1000);
  game.suspend();
  for (let second = 0; second < 3600; second++) game.advanceTo(3_600_000 + second * 1000);
  expect(game.recording.end).toBeLessThan(2000);
});

test("any play, menus and restarts included, replays to the same game", () => {
  const inputs = [...INPUTS.values()];
  for (let seed = 0; seed < 2 * MODES.size; seed++) {
    const random = new Random(seed);
    const game = liveGame(seed % MODES.size);
    let down = 0;
    let time = 0;
    for (let event = 1; event <= 400; event++) {
      time += random.pick([0, 0.4, 3, 16.7, 90, 700]);
      const input = random.pick(inputs);
      if (input < Input.Retry || random.below(8) === 0) down ^= input;
      if (random.below(4) === 0) down = 0;
      game.setInputs(down, time);
      if (random.below(50) === 0) game.suspend();
      if (event % 100) continue;
      const { result } = replayed(writeScript(game.recording, "test"));
      expect(result, `seed ${seed}, event ${event}`).toEqual(resultOf(game.cart));
    }
  }
});
