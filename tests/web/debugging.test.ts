// The inspector, and the browser's own debugger, on the page that `play --cart` and `npm start` serve.
import { readFileSync } from "node:fs";
import { SourceMap } from "node:module";
import { setTimeout } from "node:timers/promises";
import { afterAll, expect, test } from "vitest";
import { withServerFacts } from "../../cli/play/page.ts";
import { PAGE_HTML } from "../../sim/tetris/files.ts";
import { cartWith, marked, write } from "../carts/support.ts";
import { startServer } from "../package/support.ts";
import { RDC_TETRIS } from "../support/command.ts";
import { useBrowser } from "./browser.ts";

const visit = useBrowser();

const SOURCE = `import { Colour, fill, Input, Report } from "rdc-tetris/console";
let clock = 0;
let presses = 0;
let wasDown = false;
class Ball { x: f32 = 0.5; }
const ball = new Ball();

export function step(inputs: i32): i32 {
  clock++;
  const isDown = (inputs & Input.Button1) != 0;
  if (isDown && !wasDown) countPress(); // call
  if (inputs & Input.Button8) countPress();
  wasDown = isDown;
  return clock % 50 ? 0 : Report.Redraw;
}

function countPress(): void {
  presses++; // count
  for (let turn = 0; turn < presses; turn++) ball.x += 1;
  console.log("<b>pressed</b>");
}

export function draw(): void {
  fill(0, 0, presses, 4, Colour.White);
}`;

const dir = cartWith("counter", SOURCE);
const args = [...RDC_TETRIS, "play", "--cart", dir, "--port", "0", "--no-open"];
let server;
afterAll(() => server?.stop());
const served = async () => (server ??= await startServer(process.execPath, args, {})).url;

const valueOf = ({ page }, name: string) => page.locator(`[data-variable="${name}"]`).textContent();

test("the debugger stops at a line of the source, names its functions, and costs no step", async () => {
  const player = await visit({ url: await served(), realTime: true });
  const { page } = player;
  const devTools = await page.context().newCDPSession(page);
  const scripts = [];
  devTools.on("Debugger.scriptParsed", (script) => scripts.push(script));
  await devTools.send("Debugger.enable");
  const { scriptId, sourceMapURL } = scripts.find((it) => it.scriptLanguage === "WebAssembly");

  // As the developer tools do: from the line to the first byte that the map has for it.
  const payload = JSON.parse(`${Buffer.from(sourceMapURL.split(",")[1], "base64")}`);
  const file = payload.sources.indexOf("cart:///counter/index.ts");
  expect(payload.sourcesContent[file]).toBe(SOURCE);
  const map = new SourceMap(payload);
  const placeAt = (offset) => `index.ts:${map.findEntry(0, offset).originalLine + 1}`;
  let columnNumber = 0;
  while (placeAt(columnNumber) !== marked(SOURCE, "count"))
    expect(++columnNumber).toBeLessThan(1e4);
  await devTools.send("Debugger.setBreakpoint", {
    location: { scriptId, lineNumber: 0, columnNumber },
  });

  const stop = new Promise((resolve) => devTools.once("Debugger.paused", resolve));
  const pressing = page.keyboard.down("KeyS");
  const frames = (await stop).callFrames.slice(0, 2);
  expect(frames.map((it) => [it.functionName, placeAt(it.location.columnNumber)])).toEqual([
    ["$countPress", marked(SOURCE, "count")],
    ["$step", marked(SOURCE, "call")],
  ]);
  const evaluate = async (expression) => {
    const { callFrameId } = frames[0];
    return (await devTools.send("Debugger.evaluateOnCallFrame", { callFrameId, expression })).result
      .value;
  };
  const [clock, stoppedAt] = [await evaluate("$clock.value"), await evaluate("performance.now()")];
  expect(await evaluate("$presses.value")).toBe(0);

  // For longer than the chip's watchdog would wait.
  await setTimeout(1500);
  const resumedAt = await evaluate("performance.now()");
  await devTools.send("Debugger.resume");
  await pressing;
  await expect.poll(() => valueOf(player, "presses"), { timeout: 30_000 }).toBe("1");
  const [shown, steps, now] = await page.evaluate(() => [
    +document.querySelector("[data-variable=clock]").textContent,
    parseInt(document.querySelector("#cart-time").textContent),
    performance.now(),
  ]);
  expect(resumedAt - stoppedAt).toBeGreaterThan(1400);
  expect(shown, "every recorded step has run once").toBe(steps);
  expect(shown - clock, "the stop is not caught up with").toBeLessThanOrEqual(now - resumedAt + 2);
  expect(await player.phase()).toBe("playing");
});

test("the page lists variables and the log, and steps with the keys that are held", async () => {
  const player = await visit({ url: await served() });
  const { page } = player;
  await player.pass(30);
  await player.click(/^Pause/);
  const before = Number(await valueOf(player, "clock"));
  await page.keyboard.down("KeyS");
  await player.pass(100);
  expect([await valueOf(player, "clock"), await valueOf(player, "presses")]).toEqual([
    `${before}`,
    "0",
  ]);

  await player.button("Step 1 ms").dblclick();
  await page.locator("#variables summary").click();
  await player.pass(100);
  const values = await Promise.all(["clock", "wasDown", "ball.x"].map((it) => valueOf(player, it)));
  expect(values).toEqual([`${before + 2}`, "true", "1.5"]);
  expect(await page.locator("#cart-log").innerText()).toBe(`${before + 1} ms  <b>pressed</b>`);

  await player.click("Step a frame");
  expect([await valueOf(player, "clock"), await player.phase()]).toEqual(["100", "paused"]);
  await player.click(/^Resume/);
  expect(await valueOf(player, "clock")).toBe("120");

  await player.watch("at 60 press button1\nat 500 end");
  await page.locator("#inspector > summary").click();
  await player.click("Step a frame");
  await player.click("Step a frame");
  await player.click("Step 1 ms");
  expect([await valueOf(player, "clock"), await valueOf(player, "presses")]).toEqual(["101", "1"]);
});

test("Tetris is stepped out of its own pause, and its replay stays whole", async () => {
  const html = write(
    "tetris.html",
    withServerFacts(readFileSync(PAGE_HTML, "utf8"), { build: "a" }),
  );
  const player = await visit({ html });
  // `npm start` is also how a newcomer plays, so the box waits until it is asked for.
  await player.pass();
  expect(await player.button("Step 1 ms").isVisible()).toBe(false);
  await player.page.locator("#inspector > summary").click();
  await expect.poll(() => player.page.evaluate(() => history.state?.isInspectorOpen)).toBe(true);
  await player.reload();

  await player.keys("Enter", "Escape");
  await player.page.locator("#variables summary", { hasText: /^game$/ }).click();
  await player.click("Step 1 ms");
  const before = Number(await valueOf(player, "game.playedMs"));
  await player.page.evaluate(() => dispatchEvent(new Event("blur")));
  await player.click("Step 1 ms");
  await player.pass(500);
  const shown = [await valueOf(player, "game.playedMs"), await valueOf(player, "game.state")];
  expect([...shown, await player.phase()]).toEqual([`${before + 1}`, "State.Falling", "paused"]);

  await player.keys("Escape");
  expect(await player.phase()).toBe("playing");
  expect((await player.result()).playedMs).toBe(before + 21);
});

test("the page that players get has no inspector", async () => {
  const { page } = await visit();
  expect(await page.locator("#inspector").count()).toBe(0);
});
