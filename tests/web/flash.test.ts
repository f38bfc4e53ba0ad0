// "Flash the controller", with the virtual probe behind navigator.usb.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { withPictureFlags } from "../../boards/picture-flags.ts";
import { BOARDS, DEFAULT_BOARD, findBoard } from "../../boards/index.ts";
import { intelHex } from "../../compiler/link/intel-hex.ts";
import { SYMPTOMS } from "../../probe/symptoms.ts";
import { firmwareFiles } from "../../compiler/link/files.ts";
import { prepareCart } from "../../cli/carts.ts";
import { plugIntoPage } from "../flash/remote-usb.ts";
import { currentImage, Rig } from "../flash/rig.ts";
import { Upgrade } from "../flash/upgrade.ts";
import { useBrowser } from "./browser.ts";
import { LiveCart } from "./live-cart.ts";
import { IS_FULL } from "../support/sweep.ts";

const visit = useBrowser();
const PATIENT = { timeout: 200_000 };

async function openDialog(devices, options = {}) {
  const player = await visit(options);
  await plugIntoPage(player.page, devices);
  await player.click("Flash the controller");
  return player;
}

async function resultIn({ page }) {
  await page.waitForSelector("form:is([data-state=done], [data-state=failed])", PATIENT);
  return page.innerText(".result");
}

async function flash(player) {
  await player.click("Flash");
  return resultIn(player);
}

/** Holds the probe's next answer back until the function that it gives is called. */
function stall({ device }) {
  const { transferIn } = device;
  return new Promise<() => void>((stalled) => {
    device.transferIn = (...args) => {
      device.transferIn = transferIn;
      return new Promise<void>(stalled).then(() => transferIn(...args));
    };
  });
}

test.runIf(IS_FULL)(
  "offline, it puts firmware.bin on a board with an older image, whose saved game comes back",
  async () => {
    const rig = new Upgrade({ firmware: 17 });
    const player = await openDialog([{ vendorId: 0x046d, productId: 0x3748 }, rig.device]);
    const dialog = player.page.getByRole("dialog", { name: "Flash the controller" });
    expect(await dialog.getByRole("img", { name: /SWDIO, SWCLK and GND/ }).isVisible()).toBe(true);
    expect(await dialog.getByRole("radio").count()).toBe(BOARDS.length);
    const bar = dialog.getByRole("progressbar");
    await bar.evaluate((bar) => {
      window.shares = [];
      new MutationObserver(() => window.shares.push(bar.value)).observe(bar, { attributes: true });
    });

    expect(await flash(player)).toMatch(/^Done\.\s+[\d,]+ bytes are written and verified/);
    rig.expectDone();
    const shares = await player.page.evaluate(() => window.shares);
    expect(new Set(shares).size).toBeGreaterThan(20);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares.at(-1)).toBe(1);
  },
);

test.runIf(IS_FULL)(
  "under --chip c8 it writes the image for a C8, and refuses a C6 untouched",
  async () => {
    const large = "export const SIZE = new StaticArray<u8>(12_000).length / 1000;";
    const cart = await LiveCart.start(large, "--chip", "c8");
    const rig = new Rig(currentImage(DEFAULT_BOARD));
    const player = await openDialog([rig.device], { url: cart.url });
    expect(await player.page.innerText("#meter-flash")).toContain("of 62.0 KB");
    expect(await flash(player)).toContain("The chip has 32 KB");
    expect(rig.board.flashOperations).toBe(0);
  },
);

test("each cure is a switch that flashes again, for the chosen panel, and is remembered", async () => {
  const board = findBoard("rdc-controller-st7789");
  const image = currentImage(board);
  const rig = new Rig(image, { description: board });
  const player = await openDialog([rig.device]);
  const { page } = player;
  await page.getByLabel(board.title).check();
  await page.getByText("The picture is wrong").click();
  const cures = {};
  for (const [cure, { name }] of Object.entries(SYMPTOMS)) {
    if (!IS_FULL && !["shifted", "negative"].includes(cure)) continue;
    await page.getByRole("switch", { name }).check();
    cures[cure] = true;
    expect(await resultIn(player), name).toMatch(/^Done/);
    expect(rig.holds(withPictureFlags(image.bin, board, cures)), name).toBe(true);
  }
  expect(rig.holds(image.bin)).toBe(false);
  expect(await page.evaluate(() => window.timesAsked), "times the chooser opened").toBe(1);

  await player.click("Close");
  await player.reload();
  await player.click("Flash the controller");
  await page.getByRole("switch", { name: "Negative" }).uncheck();
  expect(await resultIn(player)).toMatch(/ 1 of its \d+ pages/);
  expect(rig.holds(withPictureFlags(image.bin, board, { ...cures, negative: false }))).toBe(true);
  expect(rig.violations).toEqual([]);
});

test("a failure names its cause and next step over the driver's words, and Flash works again", async () => {
  const devices = [];
  const player = await openDialog(devices);
  expect(await flash(player)).toMatch(/^No ST-Link probe[^]*Plug one[^]*No probe was chosen/);

  const locked = new Rig(currentImage(), { isReadProtected: true });
  devices[0] = locked.device;
  expect(await flash(player)).toMatch(/protected[^]*the saves included[^]*stm32f1x unlock/);
  expect(locked.board.flashOperations).toBe(0);

  const rig = new Rig(currentImage());
  devices[0] = { ...rig.device, open: () => Promise.reject(new Error("<b>Access denied.</b>")) };
  expect(await flash(player)).toMatch(/may not open it[^]*udev[^]*<b>Access denied/);

  devices[0] = rig.device;
  rig.probe.isWired = false;
  expect(await flash(player)).toMatch(/chip does not answer[^]*SWDIO/);
  rig.probe.isWired = true;
  rig.probe.pullCableAt(rig.probe.commands + 40, "commands");
  expect(await flash(player)).toMatch(/unplugged[^]*saves are not touched/);

  rig.probe.plugIn();
  const stalled = stall(rig);
  await player.click("Flash");
  const goOn = await stalled;
  const asksToStay = () =>
    player.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  expect(await asksToStay()).toBe(true);
  await player.page.keyboard.press("Escape");
  goOn();
  await expect.poll(() => player.notices(), PATIENT).toBe("Flashing: Done.");
  expect(await asksToStay()).toBe(false);
});

test("without WebUSB it names the browsers that have it, and gives each board's .hex", async () => {
  const player = await visit({ before: () => delete Navigator.prototype.usb });
  const { page } = player;
  await player.click("Flash the controller");
  expect(await page.innerText("#flash-dialog")).toMatch(/no WebUSB.*Chrome, Edge and Opera/);
  expect(await player.button("Flash").count()).toBe(0);
  const boards = page.getByRole("radiogroup", { name: "Board and panel" });
  // The controller carries a Blue Pill too, so that entry must not pass for one of its panels.
  expect(await boards.innerText()).toContain("Home-made Blue Pill board");
  expect(await page.textContent("#flash-dialog")).toContain("RDC Controller with the other panel");
  const hex = async () => String(await player.download(() => player.click("Download the .hex")));
  for (const board of BOARDS.toReversed()) {
    await page.getByLabel(board.title).check();
    expect(await hex(), board.name).toBe(readFileSync(firmwareFiles(board).hex, "utf8"));
  }
  const [file] = await Promise.all([page.waitForEvent("download"), hex()]);
  expect(file.suggestedFilename()).toBe("Tetris.hex");
  await page.getByText("Several carts on one controller").click();
  expect(await page.innerText(".several code")).toMatch(/flash --cart tetris .*--cart /);
  await page.getByText("The picture is wrong").click();
  await page.getByRole("switch", { name: "Upside down" }).check();
  const turned = withPictureFlags(currentImage().bin, DEFAULT_BOARD, { upsideDown: true });
  expect(await hex()).toBe(intelHex(turned, DEFAULT_BOARD.memory));
});

async function builtNow(cart: LiveCart, board = DEFAULT_BOARD) {
  return (await prepareCart(cart.folder)).imageFor(board).bin;
}

test("Flash and the .hex wait for the last save, or refuse", async () => {
  const cart = await LiveCart.start();
  const rig = new Rig(currentImage());
  const player = await openDialog([rig.device], { url: cart.url });
  const { page } = player;
  // The page does not hear of builds, so it stays as old as one that is just about to reload.
  await page.route("**/status", (route) =>
    route.fulfill({ json: { isBuilding: true, error: "old" } }),
  );
  await page.waitForSelector("#build-badge:text('Building')");

  cart.saveSize(9);
  const hex = await player.download(() => player.click("Download the .hex"));
  expect(String(hex)).toBe(intelHex(await builtNow(cart), DEFAULT_BOARD.memory));

  cart.saveSize("oops");
  expect(await flash(player)).toMatch(/^Nothing was written[^]*build failed[^]*oops/);
  await cart.stop();
  expect(await flash(player)).toMatch(/^Nothing was written[^]*server has stopped/);
  await player.click("Download the .hex");
  expect(await resultIn(player)).toMatch(/server has stopped/);
  expect(rig.board.flashOperations).toBe(0);
  await page.unroute("**/status");
  await page.waitForSelector("#build-badge:text('server has stopped')");
});

test.runIf(IS_FULL)(
  "a result outlasts a build error and a reload, and Done is for one board and one build",
  async () => {
    const board = findBoard("rdc-controller-st7789");
    const cart = await LiveCart.start(undefined, "--board", board.name);
    const rig = new Rig(currentImage(board), { description: board });
    const player = await openDialog([rig.device], { url: cart.url });
    const { page } = player;
    expect(await page.getByLabel(board.title).isChecked()).toBe(true);

    // It fails behind a closed dialog and an error.
    let stalled = stall(rig);
    await player.click("Flash");
    let goOn = await stalled;
    await page.keyboard.press("Escape");
    cart.saveSize("oops");
    await page.waitForSelector("#build-error[open]", PATIENT);
    rig.probe.pullCableAt(rig.probe.commands + 5, "commands");
    goOn();
    expect(await resultIn(player)).toMatch(/unplugged/);
    await page.waitForSelector("#build-error", { state: "hidden" });
    await cart.reloads(player, () => cart.saveSize(5));
    expect(await resultIn(player)).toMatch(/unplugged/);

    // A save in mid-flash reloads the page only afterwards.
    rig.probe.plugIn();
    const bin = await builtNow(cart, board);
    stalled = stall(rig);
    await player.click("Flash");
    goOn = await stalled;
    const build = await page.getAttribute("meta[name=build]", "content");
    cart.saveSize(6);
    await page.waitForResponse(async (answer) => (await answer.json()).build !== build, PATIENT);
    await cart.reloads(player, goOn);
    expect(rig.holds(bin)).toBe(true);
    expect(await resultIn(player)).toMatch(/^Done[^]*saved a change since/);

    await page.getByLabel(DEFAULT_BOARD.title).check();
    expect(await page.innerText(".result")).not.toContain("Done");
    await player.reload();
    await player.click("Flash the controller");
    expect(await page.getByLabel(DEFAULT_BOARD.title).isChecked()).toBe(true);
  },
);
