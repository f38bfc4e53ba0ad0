// A short game in Debian's Firefox, in real time. Playwright needs a Firefox of its own making, so
// Puppeteer drives this one.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { launch } from "puppeteer-core";
import { expect, onTestFinished, test } from "vitest";
import { ROOT } from "../../compiler/paths.ts";
import { PAGE_HTML } from "../../sim/tetris/files.ts";

function launchFirefox() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "firefox-esr"));
  const executablePath = process.env.FIREFOX ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("Install firefox-esr, or set FIREFOX to a browser's path.");
  // With no names resolved, its own background services reach nobody.
  const extraPrefsFirefox = { "network.dns.disabled": true };
  return launch({ browser: "firefox", executablePath, extraPrefsFirefox });
}

test("Firefox plays, saves, reloads, loads and opens a replay", async () => {
  const browser = await launchFirefox();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  const phase = (name) => page.waitForSelector(`body[data-phase=${name}]`);
  const described = () => page.$eval("#screen", (screen) => screen.ariaLabel);
  const expectDescription = () => expect.poll(described, { timeout: 60_000 });
  const hasColour = () =>
    page.$eval("#screen", (screen) => {
      const { data } = screen.getContext("2d").getImageData(0, 0, screen.width, screen.height);
      return data.some((red, index) => index % 4 === 0 && Math.abs(red - data[index + 2]) > 128);
    });

  async function dropAndPause() {
    await phase("playing");
    await page.keyboard.press(" ");
    await page.keyboard.press("Escape");
    await phase("paused");
    return described();
  }

  await page.goto(pathToFileURL(PAGE_HTML).href);
  await phase("launch");
  await page.keyboard.press("Digit1");
  const saved = await dropAndPause();
  expect(saved).toMatch(/^Marathon, paused, score [1-9]/);
  expect(await hasColour()).toBe(true);

  await page.keyboard.press("KeyK");
  await page.keyboard.press("Escape");
  const later = await dropAndPause();
  expect(later).not.toBe(saved);

  await page.reload();
  await phase("launch");
  expect(await described()).toBe(later);
  await page.keyboard.press("KeyL");
  await expectDescription().toBe(saved);

  await (await page.$("#script-file")).uploadFile(join(ROOT, "examples/four-rows.txt"));
  await phase("replay");
  await expectDescription().toMatch(/rows 4$/);
  expect(errors).toEqual([]);
});
