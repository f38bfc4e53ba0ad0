// `play --cart`, which is the server and the watcher of `npm start` around a cart that builds quickly.
import { renameSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { useBrowser } from "./browser.ts";
import { LiveCart } from "./live-cart.ts";

const visit = useBrowser();
const PATIENT = { timeout: 60_000 };

const errorIn = ({ page }) => page.locator("#build-error[open]").innerText(PATIENT);

test("it follows a file from outside the folder that begins broken or goes, and the folder itself", async () => {
  const cart = await LiveCart.start("export const SIZE: i32 = ;");
  const player = await visit({ url: cart.url });
  expect(await errorIn(player)).toContain("size.ts:1");
  await cart.reloads(player, () => cart.saveSize(5));

  rmSync(cart.sizeFile);
  expect(await errorIn(player)).toMatch(/size.*not found/);
  await cart.reloads(player, () => cart.saveSize(6));

  renameSync(cart.folder, `${cart.folder} away`);
  expect(await errorIn(player)).toContain("is not a folder with an index.ts");
  await cart.reloads(player, () => renameSync(`${cart.folder} away`, cart.folder));
  await cart.reloads(player, () => cart.saveIndex((source) => `${source}\n// Saved again.`));
  expect(JSON.stringify(cart.printed)).not.toContain("ENOENT");
});

test("eight tabs load and reload, and an error wraps and takes the keys", async () => {
  const cart = await LiveCart.start();
  const player = await visit({ url: cart.url, viewport: { width: 320, height: 600 } });
  const tabs = [];
  while (tabs.length < 7) tabs.push(await player.openTab());
  await cart.reloads(tabs.at(-1), () => cart.saveSize(7));
  for (const { page } of tabs) await page.close();
  await player.reload();

  expect(await player.phase()).toBe("playing");
  cart.saveSize("long".repeat(40));
  await errorIn(player);
  const { page } = player;
  const overlay = page.locator("#build-error");
  expect(await overlay.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  for (const key of ["Escape", "Escape", "Enter", "KeyP", "Tab", "Tab", "Tab", "Enter"]) {
    await player.keys(key);
    expect(await player.phase(), key).toBe("playing");
    expect(await page.locator("main :focus").count(), key).toBe(0);
  }
  expect(await overlay.isVisible()).toBe(true);
});
