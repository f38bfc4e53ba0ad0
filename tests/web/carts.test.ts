// The page around carts that are not Tetris.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { prepareCart } from "../../cli/carts.ts";
import { PAGE_HTML } from "../../sim/tetris/files.ts";
import { buildPage } from "../../cli/play/page.ts";
import { useBrowser } from "./browser.ts";

const visit = useBrowser();
const home = mkdtempSync(join(tmpdir(), "page-carts-"));

const BARE = `import { Colour, fill, Input, Report } from "rdc-tetris/console";
let x = 0;
let last = 0;
let divisor = 1;
export function step(inputs: i32): i32 {
  const pressed = inputs & ~last;
  last = inputs;
  if (pressed & Input.Button1) console.log("<b>hello</b>");
  if (pressed & Input.Button2) divisor = 0;
  if (pressed & (Input.Button7 | Input.LimitRight)) x += 10 / divisor;
  return pressed ? Report.Redraw : 0;
}
export function draw(): void {
  fill(x, 0, 5, 5, Colour.White);
}
`;

const COUNTER = `import { Input, Report } from "rdc-tetris/console";
const count = memory.data(4, 4);
let last = 0;
export function block(): usize { return count; }
export function blockBytes(): i32 { return 4; }
export function save(): void {}
export function score(): i32 { return load<i32>(count); }
export function draw(): void {}
export function step(inputs: i32): i32 {
  const pressed = inputs & ~last & Input.Button4;
  last = inputs;
  if (pressed) store<i32>(count, score() + 1);
  return pressed ? Report.Save | Report.Redraw : 0;
}
`;

const EAGER = COUNTER.replace("inputs & ~last & Input.Button4", "1");

const htmlOf = (name) => join(home, `${name}.html`);

beforeAll(async () => {
  for (const [name, source] of Object.entries({ dots: BARE, counter: COUNTER, eager: EAGER })) {
    mkdirSync(join(home, name));
    writeFileSync(join(home, name, "index.ts"), source);
    writeFileSync(htmlOf(name), await buildPage(await prepareCart(join(home, name))));
  }
});
afterAll(() => rmSync(home, { recursive: true }));

/** Which of the places 0, 10, 20 and 30 have a dot. */
async function dots(player) {
  const pixels = await player.pixels();
  return [0, 10, 20, 30].filter((x) => pixels[x * 4] > 0x80);
}

test("a cart with only step and draw runs, with nothing of Tetris around it", async () => {
  const player = await visit({ html: htmlOf("dots") });
  expect(await player.page.title()).toBe("dots");
  await player.keys("ArrowRight", "KeyE");
  expect(await dots(player)).toEqual([0, 10, 20]);
  const tetris = /tetris|marathon|piece|drop\b|turn|fumen/i;
  expect(await player.page.locator("body").ariaSnapshot()).not.toMatch(tetris);
  await player.click("Change keys");
  expect(await player.page.innerText("#key-editor")).not.toMatch(tetris);
  await player.click("Done");

  await player.keys("KeyP", "Digit7");
  expect(await dots(player)).toEqual([0, 10, 20]);
  const script = String(await player.download());
  await player.keys("KeyR");
  expect(await dots(player)).toEqual([0]);

  // Its picture is built bit by bit, so seeking has to bring back the pixels too.
  await player.watch(script);
  await player.pass(1000);
  expect(await dots(player)).toEqual([0, 10, 20]);
  await player.keys("ArrowLeft");
  expect(await dots(player)).toEqual([0]);
});

test("console.log reaches the console, and a trap names its cause and line, in a replay too", async () => {
  const player = await visit({ html: htmlOf("dots") });
  const logged = [];
  player.page.on("console", (message) => logged.push(message.text()));
  await player.keys("Digit1", "Digit2", "Digit7");
  const trap = "index.ts:10: integer divide by zero";
  expect(await player.page.getByRole("alert").innerText()).toContain(trap);
  expect(logged).toEqual(["<b>hello</b>", trap]);

  await player.watch(String(await player.download()));
  await expect.poll(() => player.notices(), { timeout: 60_000 }).toContain(trap);
  await player.pass(1000);
  await player.keys("Escape");
  await Promise.all([player.page.waitForEvent("load"), player.button("Start again").click()]);
  expect(await player.phase()).toBe("playing");
});

test("each cart has its own save, and Tetris's stays as it was", async () => {
  const player = await visit();
  const open = async (html) => {
    await player.page.goto(pathToFileURL(html).href);
    await player.pass();
  };
  await player.keys("Digit1", "Space", "KeyP");
  const [game, storage] = [await player.description(), await player.storage()];
  await open(htmlOf("counter"));
  expect(await player.description()).toBe("counter, score 0");
  await player.keys("Digit4", "KeyW", "KeyV");
  await player.reload();
  expect(await player.description()).toBe("counter, score 2");
  expect(await player.storage()).toMatchObject(storage);
  await open(PAGE_HTML);
  expect(await player.description()).toBe(game);
});

test("a cart that saves in every step is told that a board would not keep up", async () => {
  const player = await visit({ html: htmlOf("eager") });
  await player.pass(1000);
  expect(await player.notices()).toContain("saves too often");
});

test("a second tab of a cart goes on from what the first has saved", async () => {
  const first = await visit({ html: htmlOf("counter") });
  const second = await first.openTab();
  await first.keys("Digit4", "Digit4", "Digit4");
  const saved = await first.storage();
  await expect.poll(() => second.storage(), { timeout: 60_000 }).toEqual(saved);
  await second.keys("Digit4");
  expect(await second.notices()).toContain("another tab has saved");
  await second.reload();
  expect(await second.description()).toBe("counter, score 4");
});

test("a paused tab keeps its game, and Other save gives each tab's save", async () => {
  const first = await visit({ html: htmlOf("counter") });
  const second = await first.openTab();
  await second.keys("Digit4", "KeyP");
  await expect.poll(async () => Object.keys(await first.storage()).length).toBeGreaterThan(0);
  await first.keys("KeyR", "Digit4", "Digit4", "Digit4");
  expect(await first.button("Other save").count()).toBe(0);
  await expect.poll(() => second.storage(), { timeout: 60_000 }).toEqual(await first.storage());
  await second.keys("KeyP", "Digit4");
  expect(await second.notices()).toContain("kept apart");
  for (const score of [2, 4]) {
    await second.click("Other save");
    expect(await second.description()).toBe(`counter, score ${score}`);
  }
});

test("Other save undoes the import of an older file", async () => {
  const player = await visit({ html: htmlOf("counter") });
  await player.keys("Digit4");
  const older = await player.download(() => player.click("Export progress"));
  await player.keys("Digit4", "Digit4");
  await player.drop(String(older), "progress.json");
  await expect.poll(() => player.notices(), { timeout: 60_000 }).toContain("Other save");
  await player.click("Other save");
  await player.reload();
  expect(await player.description()).toBe("counter, score 3");
});
