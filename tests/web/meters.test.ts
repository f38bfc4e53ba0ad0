// What a cart's page knows of the chip.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { DEFAULT_BOARD } from "../../boards/index.ts";
import { prepareCart } from "../../cli/carts.ts";
import { buildPage } from "../../cli/play/page.ts";
import { useBrowser } from "./browser.ts";

const visit = useBrowser();
const home = mkdtempSync(join(tmpdir(), "page-meters-"));
const html = join(home, "page.html");

/** It asks for a picture in every step. Its score is the steps for each picture that it gets. */
const EAGER = `import { clear, Report } from "rdc-tetris/console";
const kept = new Uint8Array(2048);
let steps = 0;
let drawnAt = 0;
let gap = 0;
export function score(): i32 { return gap; }
export function step(): i32 { steps++; kept[steps % 2048] = 1; return Report.Redraw; }
export function draw(): void { clear(); gap = steps - drawnAt; drawnAt = steps; }
`;

let flashBytes: number;
beforeAll(async () => {
  writeFileSync(join(home, "index.ts"), EAGER);
  const cart = await prepareCart(home);
  ({ flashBytes } = cart.imageFor(DEFAULT_BOARD));
  writeFileSync(html, await buildPage(cart));
});
afterAll(() => rmSync(home, { recursive: true }));

test("a cart gets only the pictures that the chosen panel can take, and the meters show why", async () => {
  const player = await visit({ html });
  const { page } = player;
  const shown = (name: string) => page.textContent(`#meter-${name} span`);
  const gap = async () => +/\d+$/.exec(await player.description())![0];

  // 40,960 bytes at 9 MHz take 36 ms.
  await player.pass(1200);
  expect(Math.abs((await gap()) - 37)).toBeLessThan(3);
  expect(await shown("wire")).toMatch(/^(9\d|100)%, 2\d fps$/);
  expect(await shown("cpu")).toMatch(/^\d%$/);
  expect(await shown("heap")).toMatch(/^2\.\d of \d\.\d KB$/);
  expect(await shown("flash")).toBe(`${(flashBytes / 1024).toFixed(1)} of 30.0 KB`);
  expect(await shown("ram")).toMatch(/^[45]\.\d of 10.0 KB$/);

  // 230,400 bytes at 18 MHz take 102 ms.
  await page.getByLabel("Board and panel").selectOption("rdc-controller-st7789");
  await player.pass(1200);
  expect(Math.abs((await gap()) - 104)).toBeLessThan(5);
  await player.click("Flash the controller");
  expect(await page.isChecked("input[value=rdc-controller-st7789]")).toBe(true);
});
