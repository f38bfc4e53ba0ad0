// The sticks, the limit switches and the serial port in the page, with the example remote.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Input } from "../../assembly/console/contract.ts";
import { CartHost } from "../../sim/console/host.ts";
import { Playback } from "../../sim/console/playback.ts";
import { Dialect } from "../../sim/console/script/dialect.ts";
import { readScript } from "../../sim/console/script/read.ts";
import { prepareCart } from "../../cli/carts.ts";
import { ROOT } from "../../compiler/paths.ts";
import { buildPage } from "../../cli/play/page.ts";
import { exchange, installSerial } from "../flash/web-serial.ts";
import { PHONE, useBrowser } from "./browser.ts";
import { expectSoundAt } from "./layout.ts";
import { installPad } from "./pad.ts";

const visit = useBrowser();
const home = mkdtempSync(join(tmpdir(), "page-remote-"));
const html = join(home, "remote.html");
let remote;

beforeAll(async () => {
  remote = await prepareCart(join(ROOT, "examples/remote"));
  writeFileSync(html, await buildPage(remote));
});
afterAll(() => rmSync(home, { recursive: true }));

async function openRemote(options = {}) {
  const player = await visit({ html, ...options });
  await player.pass(100);
  return player;
}

const monitor = ({ page }, name) => page.getByRole("log", { name }).innerText();

/** The remote's newest line: "x1,y1,x2,y2,inputs". */
async function sent(player) {
  await player.pass(40);
  return (await monitor(player, "From the cart")).trim().split("\n").at(-1);
}

/** A point that is so many of a control's widths from its centre. */
async function pointOn({ page }, name, right = 0, down = 0) {
  const control = page.getByLabel(name, { exact: true }).or(page.getByText(name, { exact: true }));
  const { x, y, width, height } = await control.first().boundingBox();
  return { x: x + width * (0.5 + right), y: y + height / 2 + width * down };
}

/** The download, played in Node, must give the page's own pixels. */
async function expectTrueReplay(player) {
  const script = await player.download(() => player.button("Download this game").click());
  const cart = new CartHost(new WebAssembly.Module(remote.guarded()));
  const replay = readScript(script, new Dialect(cart));
  new Playback(cart, replay).runTo(replay.end);
  await player.pass(0);
  expect((await player.pixels()).equals(Buffer.from(cart.screen.picture.rgba))).toBe(true);
}

test("the mouse drags a stick, holds a limit switch, and types to the cart", async () => {
  const player = await openRemote();
  const { mouse } = player.page;
  const moveTo = async (...place) => {
    const { x, y } = await pointOn(player, ...place);
    await mouse.move(x, y);
  };
  expect(await sent(player)).toBe("0,0,0,0,0");
  await moveTo("Stick 2", 0.01);
  await mouse.down();
  expect(await sent(player), "in the dead band").toBe("0,0,0,0,0");
  await moveTo("Stick 2", -2, -2);
  expect(await sent(player)).toBe("0,0,-100,100,0");
  await player.page.evaluate(() => dispatchEvent(new Event("blur")));
  expect(await sent(player), "after losing the focus").toBe("0,0,0,0,0");
  await mouse.up();

  await moveTo("Left limit");
  await mouse.down();
  expect(await sent(player)).toBe(`0,0,0,0,${Input.LimitLeft}`);
  await mouse.up();

  const before = await player.pixels();
  await player.page.getByLabel("Text to send").pressSequentially("rp <b>\\x41");
  await player.keys("Enter");
  expect(await sent(player), "typing presses nothing").toBe("0,0,0,0,0");
  expect(await monitor(player, "To the cart")).toBe("rp <b>A\n");
  expect((await player.pixels()).equals(before)).toBe(false);
  await expectTrueReplay(player);
  for (const view of ["Controller", "Play"]) {
    await expectSoundAt(player, ["320x568", "667x280", "820x1180", "1280x800"], view);
    await player.keys("KeyV");
  }
});

test("on any phone, upright or sideways, the sticks and limit switches need no scrolling", async () => {
  const player = await openRemote(PHONE);
  for (const size of ["320x568", "390x700", "568x320", "667x280", "844x390"]) {
    await expectSoundAt(player, [size], "sticks");
    const faults = await player.page
      .locator(".well, .sticks .hold, .pad button")
      .evaluateAll((all) =>
        all.flatMap((part) => {
          const { x, y, width, height, bottom } = part.getBoundingClientRect();
          const isOnTop = part.contains(document.elementFromPoint(x + width / 2, y + height / 2));
          const isFine =
            isOnTop && y >= 0 && bottom <= innerHeight && Math.min(width, height) >= 43.5;
          return isFine ? [] : `${part.className} ${[x, y, width, height]}`;
        }),
      );
    expect.soft(faults, size).toEqual([]);
  }
});

test("on a phone, two thumbs work both sticks with the screen in sight", async () => {
  const player = await openRemote(PHONE);
  const session = await player.page.context().newCDPSession(player.page);
  const touchPoints = [
    { ...(await pointOn(player, "Stick 1", 0.4)), id: 1 },
    { ...(await pointOn(player, "Stick 2", 0, 0.4)), id: 2 },
  ];
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  expect(await sent(player)).toBe("100,0,0,-100,0");
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  expect(await sent(player)).toBe("0,0,0,0,0");
});

test("a gamepad works the sticks and the limit switches, through a pause and a restart", async () => {
  const player = await openRemote({ before: installPad });
  const { page } = player;
  await page.evaluate(() => {
    window.plugIn("standard");
    window.pad.axes = [1, -1, 0.05, 0.56];
    window.pad.buttons[5].pressed = true;
  });
  expect(await sent(player)).toBe(`100,100,0,-50,${Input.LimitRight}`);
  await page.evaluate(() => (window.pad.buttons[5].pressed = false));
  await player.keys("KeyP");
  expect(await sent(player), "a pause stops the robot").toBe("0,0,0,0,0");
  await player.keys("KeyP");
  expect(await sent(player)).toBe("100,100,0,-50,0");

  await player.keys("KeyR");
  await player.pass(200);
  expect(await sent(player), "the sticks have not been at rest").toBe("0,0,0,0,0");
  await expectTrueReplay(player);
  await page.evaluate(() => (window.pad.axes = [0, 0, 0, 0]));
  await player.pass(100);
  await page.evaluate(() => (window.pad.axes = [-1, 0, 0, 0]));
  expect(await sent(player)).toBe("-100,0,0,0,0");
  await page.evaluate(() => window.unplug());
  expect(await sent(player)).toBe("0,0,0,0,0");
});

test("a real port carries both ways, outlasts noise, and says why it is not connected", async () => {
  const player = await openRemote({ before: installSerial });
  const { page } = player;
  const status = () => page.locator(".port [role=status]").innerText();
  await page.evaluate(() => (window.far.refusal = ["In use.", "NetworkError"]));
  await player.click("Connect a serial port");
  expect(await status()).toMatch(/could not be opened.*In use/);

  await page.evaluate(() => (window.far.refusal = undefined));
  await player.click("Connect a serial port");
  expect(await page.evaluate(() => window.far.opened)).toMatchObject([{ baudRate: 115_200 }]);
  await exchange(player, "", 0);
  expect(await exchange(player, "ready\r\n", 1000)).toBe("0,0,0,0,0\n".repeat(50));
  await page.evaluate(() => window.far.fail("FramingError"));
  await exchange(player, "\xff", 40);
  expect(await monitor(player, "To the cart")).toBe("ready\n\\xff");
  await expectTrueReplay(player);

  await player.click("Disconnect");
  await expect.poll(status).toMatch(/No port/);
  await player.click("Connect a serial port");
  await page.evaluate(() => window.far.fail("NetworkError"));
  await expect.poll(status).toMatch(/unplugged/);
});

describe("a connected port gets the stop message", () => {
  const STOP = "STOP\n";
  const TRAPPING = `import { send } from "rdc-tetris/console";
    export { transmit } from "rdc-tetris/console";
    export function step(inputs: i32): i32 {
      if (inputs & ${Input.LimitLeft}) throw new Error("broken");
      send(inputs ? "half" : "go\\n");
      return 0;
    }
    export function draw(): void {}`;
  const stopping = join(home, "stopping.html");

  beforeAll(async () => {
    writeFileSync(join(home, "index.ts"), TRAPPING);
    writeFileSync(join(home, "cart.json"), JSON.stringify({ stopMessage: STOP }));
    writeFileSync(stopping, await buildPage(await prepareCart(home)));
  });

  async function driving() {
    const player = await visit({ html: stopping, before: installSerial });
    await player.click("Connect a serial port");
    expect(await exchange(player, "", 20)).toMatch(/^(go\n)+$/);
    return player;
  }

  test("once after a pause, a hidden tab, a disconnection and a trap", async () => {
    const player = await driving();
    const { page } = player;
    const hide = (value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    };
    await player.keys("KeyP");
    expect(await exchange(player, "", 200)).toMatch(/^(go\n)*STOP\n$/);
    await player.keys("KeyP");
    await page.evaluate(hide, true);
    expect(await exchange(player, "", 0, 0)).toMatch(/go\nSTOP\n$/);
    await page.evaluate(hide, false);
    await player.click("Disconnect");
    expect(await exchange(player, "", 200)).toMatch(/^(go\n)*STOP\n$/);

    await player.click("Connect a serial port");
    await page.keyboard.down("KeyE");
    await player.pass();
    await player.keys("KeyQ");
    expect(await exchange(player, "", 200)).toMatch(/^(go\n|half)+half\nSTOP\n$/);
  });

  test("when a replay opens", async () => {
    const player = await driving();
    await player.watch("at 100 end");
    expect(await exchange(player, "", 200)).toMatch(/^(go\n)*STOP\n$/);
  });

  test("as the last thing before its tab closes", async () => {
    const player = await driving();
    const witness = await player.openTab();
    await player.page.evaluate(() =>
      addEventListener("pagehide", () => (localStorage.written = window.far.written)),
    );
    await player.page.close({ runBeforeUnload: true });
    await expect
      .poll(async () => (await witness.storage()).written, { timeout: 60_000 })
      .toBe(STOP);
  });

  test("as the last thing before a reload", async () => {
    const player = await driving();
    await player.page.evaluate(() =>
      addEventListener("pagehide", () => (sessionStorage.written = window.far.written)),
    );
    await player.reload();
    expect(await player.page.evaluate(() => sessionStorage.written)).toBe(STOP);
  });
});
