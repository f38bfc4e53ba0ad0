// Real Chromium on the built page, with a clock, a gamepad and an ear that the tests control.
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterEach, beforeAll, expect } from "vitest";
import { Playback } from "../../sim/console/playback.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import { readScript } from "../../sim/console/script/read.ts";
import { loadDialect } from "../../cli/load-tetris.ts";
import { PAGE_HTML } from "../../sim/tetris/files.ts";

/** Chromium without its windows and menus, which would take a quarter of each visit's CPU. */
const PROGRAM = "chromium-headless-shell";

export function launchChromium() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, PROGRAM));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error(`Install ${PROGRAM}, or set CHROMIUM to a browser's path.`);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Runs in the page. Time stands still but for `pass(ms, hz)`, which also runs the frames. */
function installClock() {
  let now = 1000;
  let frames = [];
  let pollers = [];
  performance.now = () => now;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
  window.requestAnimationFrame = (frame) => frames.push(frame);
  window.setInterval = (poll) => pollers.push(poll);
  window.clearInterval = () => (pollers = []);
  window.pass = (ms, hz) => {
    const end = now + ms;
    do {
      now = Math.min(now + 1000 / (hz || 1), end);
      pollers.forEach((poll) => poll());
      if (!hz) continue;
      const due = frames;
      frames = [];
      due.forEach((frame) => frame(now));
    } while (now < end);
  };
}

export const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };

export function replayed(script, view = "play") {
  const dialect = loadDialect();
  const replay = readScript(Buffer.from(script), dialect);
  const cart = dialect.cartFor(replay.block);
  new Playback(cart, replay).runTo(replay.end);
  cart.exports.showButtonHints?.(view === "controller");
  cart.exports.draw();
  return { cart, replay, result: resultOf(cart) };
}

/** Chromium drops a page's eleventh download within a second, without a word. */
const DOWNLOAD_BURST = { count: 10, ms: 1100 };

export class Player {
  private readonly downloadTimes: number[] = [];

  constructor(readonly page: Page) {}

  /** At 0 Hz the time passes with no frame. */
  pass(ms = 20, hz = 60) {
    return this.page.evaluate(([ms, hz]) => window.pass(ms, hz), [ms, hz]);
  }

  async keys(...codes: string[]) {
    for (const code of codes) {
      await this.page.keyboard.press(code);
      await this.pass();
    }
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async click(name: string | RegExp) {
    await this.button(name).click();
    await this.pass();
  }

  phase() {
    return this.page.evaluate(() => document.body.dataset.phase);
  }

  description() {
    return this.page.evaluate(() => document.querySelector("#screen").ariaLabel);
  }

  notices() {
    return this.page.evaluate(() => document.querySelector("#notices").innerText);
  }

  async pixels() {
    const pixels = await this.page.evaluate(() => {
      const { data } = document
        .querySelector("#screen")
        .getContext("2d")
        .getImageData(0, 0, 128, 160);
      return btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(""));
    });
    return Buffer.from(pixels, "base64");
  }

  async download(cause = () => this.page.keyboard.press("KeyG")) {
    const burstBegan = this.downloadTimes.at(-DOWNLOAD_BURST.count) ?? -Infinity;
    await setTimeout(Math.max(0, burstBegan + DOWNLOAD_BURST.ms - performance.now()));
    const [download] = await Promise.all([this.page.waitForEvent("download"), cause()]);
    this.downloadTimes.push(performance.now());
    return readFileSync(await download.path());
  }

  /** The game so far: its download, replayed in Node, which must give the page's own pixels. */
  async game() {
    const script = await this.download();
    await this.pass(0);
    const game = replayed(script, await this.page.evaluate(() => document.body.dataset.view));
    expect((await this.pixels()).equals(Buffer.from(game.cart.screen.picture.rgba))).toBe(true);
    return game;
  }

  async result() {
    return (await this.game()).result;
  }

  /** The names of the inputs that the cart has been given, in order. */
  async presses() {
    return [...String(await this.download()).matchAll(/press (\w+)/g)].map(([, name]) => name);
  }

  async drop(text: string, name = "game.txt") {
    await this.page.evaluate(
      ([text, name]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      [text, name],
    );
  }

  async waitForPhase(phase: string) {
    const next = () => this.pass(0).then(() => this.phase());
    await expect.poll(next, { timeout: 60_000 }).toBe(phase);
  }

  async watch(script: string) {
    await this.drop(script);
    await this.waitForPhase("replay");
  }

  async openTab(url = this.page.url()) {
    const page = await this.page.context().newPage();
    await page.goto(url);
    return new Player(page);
  }

  storage() {
    return this.page.evaluate(() => ({ ...localStorage }));
  }

  async reload() {
    await this.page.reload();
    await this.pass();
  }
}

/** Values by their short names, as the page stores them. */
export function asStored(values: object) {
  return Object.fromEntries(
    Object.entries(values).map(([name, data]) => [
      `rdc-tetris.${name}`,
      JSON.stringify({ version: 1, data }),
    ]),
  );
}

interface Visit extends BrowserContextOptions {
  /** Runs in the page before its own script. */
  before?: string | (() => void);
  /** What the first visit to a file finds in localStorage. */
  stored?: Record<string, string>;
  realTime?: boolean;
  html?: string;
  /** A server of the test's own, in place of a file. */
  url?: string;
}

/** One for all the files of a process. It ends when the process does. */
let browser: Browser;

/** Gives a test file the browser. Pages come from disk, with no network; an error fails the test. */
export function useBrowser() {
  const errors = [];
  beforeAll(async () => void (browser ??= await launchChromium()));
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    expect(errors.splice(0)).toEqual([]);
  });

  return async ({ before, stored, realTime, html = PAGE_HTML, url, ...options }: Visit = {}) => {
    const context = await browser.newContext({ offline: !url, ...options });
    context.setDefaultTimeout(200_000);
    context.on("weberror", (error) => errors.push(error.error()));
    const isForeign = (address) => /^http/.test(address) && !(url && address.startsWith(url));
    context.on("request", (request) => isForeign(request.url()) && errors.push(request.url()));
    if (!realTime) await context.addInitScript(installClock);
    if (before) await context.addInitScript(before);
    const page = await context.newPage();
    if (stored) {
      // Chromium may lose a file's storage at the next reload if an init script has touched it.
      await page.goto(new URL("blank.html", import.meta.url).href);
      await page.evaluate((stored) => void Object.assign(localStorage, stored), stored);
    }
    await page.goto(url ?? pathToFileURL(html).href);
    return new Player(page);
  };
}
