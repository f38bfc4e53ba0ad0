import { expect, test } from "vitest";
import { useBrowser } from "./browser.ts";

const visit = useBrowser();

/** Runs in the page. */
function faults() {
  const screen = document.querySelector("#screen").getBoundingClientRect();
  const found = [];
  if (screen.top < 0 || screen.bottom > innerHeight + 1) found.push("the screen is cut off");
  if (screen.height < innerHeight / 5) found.push("the screen is tiny");
  if (document.documentElement.scrollWidth > innerWidth) found.push("the page scrolls sideways");
  for (const part of document.querySelectorAll("main button, main table")) {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    const across = left < screen.right && right > screen.left;
    if (across && top < screen.bottom && bottom > screen.top)
      found.push(`${part.innerText} covers`);
  }
  for (const part of document.querySelectorAll(".card, .card button")) {
    if (part.scrollWidth > part.clientWidth) found.push(`${part.innerText} is clipped`);
  }
  return found;
}

test("at every size, in both views, the screen is whole and nothing covers it", async () => {
  const player = await visit();
  const sizes = ["320x568", "390x700", "844x360", "820x1180", "1024x768", "1366x650", "1920x1080"];
  for (const key of ["Tab", "KeyV", "Digit1", "KeyP", "KeyV", "KeyP"]) {
    await player.keys(key);
    for (const size of sizes) {
      const [width, height] = size.split("x").map(Number);
      await player.page.setViewportSize({ width, height });
      await expect
        .poll(() => player.page.evaluate(faults), { timeout: 10_000, message: `${size}, ${key}` })
        .toEqual([]);
    }
  }
});

test("Tab reaches every control, each with a name and a visible focus", async () => {
  const player = await visit();
  await player.keys("KeyV");
  const count = await player.page.locator("button:visible:enabled").count();
  expect(count).toBeGreaterThan(25);
  const names = new Set();
  for (let left = count; left > 0; left--) {
    await player.page.keyboard.press("Tab");
    const focused = player.page.locator(":focus");
    names.add(/button "(.+)"/.exec(await focused.ariaSnapshot())[1]);
    expect(await focused.evaluate((button) => getComputedStyle(button).outline)).toMatch(
      /solid 2px/,
    );
  }
  expect(names.size).toBe(count);
});
