import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Playback } from "../../sim/console/playback.ts";
import { Random } from "../../sim/console/random.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import { MAX_SCRIPT_BYTES, MAX_STEPS } from "../../sim/console/script/limits.ts";
import { ReplayPlayer } from "../../sim/web/game/replay-player.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { replayed, useBrowser } from "./browser.ts";

const visit = useBrowser();

test("a finished game downloads, and plays back elsewhere to its score without a record", async () => {
  const player = await visit();
  await player.keys("Digit1", "KeyA", "KeyC", "KeyX", ...Array(16).fill("Space"));
  const [ending, pixels] = [await player.description(), await player.pixels()];
  expect(ending).toMatch(/game over, score [1-9]/);
  const script = String(await player.download(() => player.click("Download this game")));
  await player.keys("Enter", "KeyP");
  const previous = await player.download(() => player.click("Download the previous game"));
  expect(replayed(previous).result).toEqual(replayed(script).result);

  const viewer = await visit();
  await viewer.keys("Digit5", "KeyP");
  const storage = await viewer.storage();
  await viewer.drop(script);
  await viewer.waitForPhase("replay");
  await viewer.pass(2000);
  expect(await viewer.description()).toBe(ending);
  expect((await viewer.pixels()).equals(pixels)).toBe(true);
  await viewer.keys("Escape");
  expect(await viewer.description()).toContain("Arcade, paused");
  expect(await viewer.storage()).toEqual(storage);
});

test("a replay can be paused, sped up and sought, by key and by control", async () => {
  const player = await visit();
  const buffer = Buffer.from("mode arcade\nat 60000 end");
  await player.page.setInputFiles("#script-file", { name: "a.txt", mimeType: "", buffer });
  await player.waitForPhase("replay");
  const slider = player.page.getByLabel("Position");
  const position = async () => Number(await slider.inputValue());
  await player.pass(1000);
  await player.keys("Space");
  await player.pass(1000);
  expect(await position()).toBe(1000);

  await player.keys("ArrowRight", "ArrowRight", "ArrowLeft");
  expect(await position()).toBe(6000);
  await player.page.getByLabel("Speed").selectOption("4×");
  await player.keys("ArrowUp");
  await player.button("Play").click();
  await player.pass(1000, 50);
  expect(await position()).toBe(14_000);

  for (const ms of [50_000, 3000]) {
    await slider.fill(String(ms));
    await player.pass(0);
    const { cart } = replayed(`mode arcade\nat ${ms} end`);
    expect((await player.pixels()).equals(Buffer.from(cart.screen.picture.rgba))).toBe(true);
  }
});

test("exported progress is imported when it is opened as a replay, and a picture is named", async () => {
  const player = await visit();
  const open = (name, text) =>
    player.page.setInputFiles("#script-file", {
      name,
      mimeType: "",
      buffer: Buffer.from(text, "latin1"),
    });
  await open("mine.txt", '{ "kind": "rdc-tetris progress", "version": 1, "values": {} }');
  await player.page.getByText("Progress imported.").waitFor();
  await open("game.png", "\x89PNG\r\n\x1a\n");
  await player.page.getByText("game.png: this is no script and no capture, but a PNG").waitFor();
});

test("a game begun from a replay owes nothing for the time spent watching", async () => {
  const player = await visit();
  await player.drop("at 60000 end");
  await player.waitForPhase("replay");
  await player.pass(5000);
  await player.keys("Digit1");
  expect(await player.result()).toMatchObject({ mode: "marathon", playedMs: 20 });
});

test("a bad or oversized file gives its reason as text, and the game stays", async () => {
  const player = await visit();
  await player.keys("Digit1");
  await player.drop("seed 1\nmode <img>", "<i>.txt");
  await expect.poll(() => player.notices()).toMatch(/^<i>\.txt: line 2: .*"<img>"/);
  await player.page.evaluate((bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "huge"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, MAX_SCRIPT_BYTES + 1);
  expect(await player.notices()).toContain("huge: a script has at most");
  await player.keys("Enter");
  expect(await player.description()).toContain("Marathon, in play");
});

test("seeking anywhere, in any order, gives the game as it was then", () => {
  const { replay } = replayed("at 100000 press retry\nat 1200000 end");
  const player = new ReplayPlayer(loadCart(), replay, "test");
  player.toggle();
  const random = new Random(1);
  for (const position of [replay.end, ...Array.from({ length: 12 }, () => random.below(300_000))]) {
    player.seek(position);
    do player.advanceTo(0);
    while (player.reached < position);
    const straight = new Playback(loadCart(), replay);
    straight.runTo(position);
    expect(resultOf(player.cart)).toEqual(resultOf(straight.cart));
  }
});

const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8");

test("the page gives a file's notes, without being watched to its end", async () => {
  const player = await visit();
  await player.keys("Digit1", "Space", "Space", "Space");
  const script = String(await player.download());
  const notesOf = async (text, pattern) => {
    await player.drop(text);
    await expect.poll(() => player.notices(), { timeout: 60_000 }).toMatch(pattern);
  };
  await notesOf(
    script.slice(0, script.lastIndexOf("at ", script.lastIndexOf("press"))),
    /cut short/,
  );
  await player.pass();
  expect(await player.page.innerText("#replay-notes")).toMatch(
    /states a score of \d+, but it ends/,
  );
  await notesOf("", /game.txt: .*(empty|nothing)/);
  // Swapping two digits keeps the line's checksum.
  await notesOf(fixture("capture-2-swapped.log"), /line 11: .* score of 100 .* replay gives 0/);
});

test("any game of a capture can be chosen, and a damaged one costs no other", async () => {
  const player = await visit();
  const whole = fixture("capture-1.log");
  await player.watch(whole + whole + whole.replace(/^\$.. B .*\s+/m, ""));
  const notes = () => player.pass(0).then(() => player.page.innerText("#replay-notes"));
  expect(await player.notices()).toMatch(/line \d+: .*damaged/);
  expect(await notes()).toContain("game 2 of the 3");
  await player.page.getByRole("spinbutton", { name: "Game" }).fill("1");
  await player.keys("Enter");
  await expect.poll(notes, { timeout: 60_000 }).toContain("game 1 of the 3");
  await player.keys("Escape");
  expect(await player.phase()).toBe("launch");
});

test("a released replay is played by the released cart, and can be taken over", async () => {
  const player = await visit();
  const script = fixture("replay-1.txt");
  const { replay, result } = replayed(script);
  await player.watch(script);
  const seek = async (ms) => {
    await player.page.getByLabel("Position").fill(String(ms));
    const time = () => player.pass(0).then(() => player.page.innerText("#replay-time"));
    await expect.poll(time).not.toContain("Seeking");
  };
  await seek(replay.end);
  expect(await player.description()).toContain(`score ${result.score}, rows ${result.lines}`);
  await seek(Math.floor(replay.end / 2));
  const halfway = await player.description();
  await player.click("Play from here");
  expect([await player.phase(), await player.description()]).toEqual(["playing", halfway]);
});

test("long work shows its progress, and the page answers meanwhile", async () => {
  const player = await visit();
  await player.watch(`mode practice\nat ${MAX_STEPS} end`);
  await player.page.waitForSelector("progress[value]");
  await player.page.getByLabel("Position").fill(String(MAX_STEPS));
  await player.pass(0);
  expect(await player.page.innerText("#replay-time")).toMatch(/Seeking, \d+%/);
  await player.keys("Escape");
  await player.page.waitForSelector("progress", { state: "detached" });
  expect(await player.phase()).toBe("launch");
});
