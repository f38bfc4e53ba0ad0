// The built-in driver, against the virtual ST-Link.
import { afterEach, describe, expect, test, vi } from "vitest";
import { USB_LIMIT_MS } from "../../probe/usb-link.ts";
import { Random } from "../../sim/console/random.ts";
import { currentImage, flashStart, pageBytes, Rig, SAVE_PAGES } from "./rig.ts";
import { strideOf } from "../support/sweep.ts";

const GAME = currentImage();

/** A vector table and an endless loop, then filling. It ends in the middle of a half-word. */
function smallImage(filling, length = pageBytes + 101) {
  const bin = Buffer.alloc(length, filling);
  bin.writeUint32LE(0x20002800, 0);
  bin.writeUint32LE(flashStart + 9, 4);
  bin.writeUint16LE(0xe7fe, 8);
  return { bin, symbols: GAME.symbols };
}

const [OLD, NEW] = [smallImage(0x11), smallImage(0x22)];
// The same commands write a page that is nearly blank, in far less of the board's time.
for (const { bin } of [OLD, NEW]) bin.fill(0xff, 16, pageBytes);
const rigWith = (image, options = {}) =>
  new Rig(image, { savePages: SAVE_PAGES, needsOpenPort: true, ...options });

function expectRunning(rig, image, context?) {
  expect(rig.holds(image.bin), context).toBe(true);
  expect(SAVE_PAGES.equals(rig.board.savePages), context).toBe(true);
  rig.board.run(1);
  expect([rig.board.isHalted, rig.board.lockUp], context).toEqual([false, undefined]);
  expect(rig.device.opened, context).toBe(false);
}

afterEach(() => void vi.useRealTimers());

describe("writing", () => {
  test.each([
    { model: "V2", firmware: 14 },
    { model: "V2", firmware: 17 },
    { model: "V2", firmware: 37 },
    { model: "V2-1", firmware: 37 },
    { firmware: 17, isClone: true, reportedFlashKb: 16 },
    { deviceId: 0x410, reportedFlashKb: 0xffff },
  ])("replaces a running game, and outlasts its watchdog: %j", async (options) => {
    const rig = rigWith(GAME, options);
    const image = smallImage(0x33, 6 * pageBytes);
    rig.board.run(400);
    rig.board.expectImage(image);
    expect(await rig.write(image.bin)).toEqual({ pages: 6, changedPages: 6 });
    expectRunning(rig, image);
    expect(rig.board.resets.map(({ cause }) => cause)).not.toContain("watchdog");
  });

  test("erases only the pages that differ, and restarts the board even if none does", async () => {
    const image = smallImage(0x11, 5 * pageBytes);
    const rig = rigWith(smallImage(0x11, 5 * pageBytes));
    expect(await rig.write(image.bin)).toEqual({ pages: 5, changedPages: 0 });
    expect(rig.board.flashOperations).toBe(0);
    expect(rig.board.resets.length).toBeGreaterThan(2);

    image.bin[2 * pageBytes - 1]++;
    image.bin[3 * pageBytes]++;
    expect(await rig.write(image.bin)).toEqual({ pages: 5, changedPages: 2 });
    expect(rig.board.flashErases).toBe(2);
    expectRunning(rig, image);
  });

  test("a page that is to be blank is erased", async () => {
    const rig = rigWith(OLD);
    const image = smallImage(0xff, 2 * pageBytes);
    expect(await rig.write(image.bin)).toEqual({ pages: 2, changedPages: 2 });
    expectRunning(rig, image);
  });

  test("fills the flash up to the saves, and refuses one byte more", async () => {
    const rig = rigWith(OLD);
    const full = smallImage(0x44, 30 * pageBytes);
    const shares = [];
    expect(await rig.write(Buffer.alloc(full.bin.length + 1))).toMatchObject({ reason: "no-room" });
    expect(rig.probe.commands).toBe(0);
    await rig.write(full.bin, (_, done) => shares.push(done));
    expectRunning(rig, full);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares.at(-1)).toBe(1);
  });

  test.each([14, 37])("sends J%i an even number of transfers, for macOS", async (firmware) => {
    const rig = rigWith(OLD, { firmware });
    const send = vi.spyOn(rig.probe, "send");
    for (const { bin } of [OLD, NEW, NEW, smallImage(0x55, 10)]) {
      await rig.write(bin);
      expect(send.mock.calls.length % 2).toBe(0);
    }
  });
});

describe("a probe as it really behaves", () => {
  /** The board's time is its own, so only the driver's pauses are skipped. */
  async function writeWithoutPauses(rig) {
    vi.useFakeTimers();
    const outcome = rig.write(NEW.bin);
    await vi.runAllTimersAsync();
    return outcome;
  }

  describe.each([undefined, {}])("with the package's ways: %j", (usbPackage) => {
    test.each([
      [1, 0],
      [Infinity, 1],
    ])("misses %d commands, and is reset %d times", async (missed, resets) => {
      const rig = rigWith(OLD, { usbPackage });
      const reset = vi.spyOn(rig.device, "reset");
      rig.probe.commandsToMiss = missed;
      await writeWithoutPauses(rig);
      expectRunning(rig, NEW);
      expect(reset).toHaveBeenCalledTimes(resets);
    });

    test.each([
      [3, { changedPages: 2 }],
      [Infinity, { reason: "probe-silent" }],
    ])("misses %d commands on Windows, which cannot reset it", async (missed, outcome) => {
      const rig = rigWith(OLD, { usbPackage });
      rig.device.reset = () => Promise.reject(new Error("Unable to reset the device."));
      rig.probe.commandsToMiss = missed;
      expect(await writeWithoutPauses(rig)).toMatchObject(outcome);
      expect(rig.device.opened).toBe(false);
    });
  });

  test.each([{}, { isConfigured: true, hasSlowStrings: true }, { replyMs: 1500 }])(
    "behind the package usb: %j",
    async (usbPackage) => {
      const rig = rigWith(OLD, { usbPackage });
      await writeWithoutPauses(rig);
      expectRunning(rig, NEW);
    },
  );

  test("a chip that asks to wait gets pauses of 1 to 128 ms, and no more", async () => {
    vi.useFakeTimers();
    const rig = rigWith(OLD);
    const began = Date.now();
    rig.probe.stallFor(200);
    await writeWithoutPauses(rig);
    expectRunning(rig, NEW);
    expect(Date.now() - began).toBe(255);

    rig.probe.stallFor(Infinity);
    expect(await writeWithoutPauses(rig)).toMatchObject({ reason: "lost-chip" });
  });

  test("a watchdog that starts at every reset does not bite", async () => {
    const rig = rigWith(OLD, { hasHardwareWatchdog: true });
    const image = smallImage(0x33, 6 * pageBytes);
    expect(await rig.write(image.bin)).toEqual({ pages: 6, changedPages: 6 });
    expect(rig.board.resets.map(({ cause }) => cause)).not.toContain("watchdog");
  });
});

describe("a pulled cable", () => {
  /** Gives false once the pull comes too late to matter. */
  async function pullAndRetry(rig, image, point, unit = "transfers") {
    const context = `pulled after ${point - 1} ${unit}`;
    const before = rig.board.read(flashStart, image.bin.length);
    const operations = rig.board.flashOperations;
    rig.probe.pullCableAt(point, unit);
    const outcome = await rig.write(image.bin);
    if (rig.probe.isPluggedIn) return false;
    // Only the goodbye to the probe may be lost without a word.
    if (outcome instanceof Error)
      expect(outcome.reason, context).toMatch(/^(lost-probe|probe-silent)$/);
    else expect(rig.holds(image.bin), context).toBe(true);

    // A power cut in the midst of the first erase leaves what it likes.
    const isCut = !rig.board.isPowered && rig.board.flashOperations === operations + 1;
    rig.probe.plugIn();
    rig.board.run(5);
    const flash = Buffer.from(rig.board.read(flashStart, image.bin.length));
    const isWhole = rig.holds(before) || flash.subarray(4).equals(image.bin.subarray(4));
    if (!isCut && !isWhole) {
      const resetVector = flash.subarray(4, 8);
      expect(resetVector, `${context}: half an image may not start`).not.toEqual(
        image.bin.subarray(4, 8),
      );
    }
    expect(await rig.write(image.bin), context).not.toBeInstanceOf(Error);
    expectRunning(rig, image, context);
    return true;
  }

  test.each([
    { unit: "transfers", powersBoard: false, firmware: 37 },
    { unit: "commands", powersBoard: true, firmware: 17 },
  ])("at each of a small image's $unit (the probe gives power: $powersBoard)", async (options) => {
    let [rig, point] = [rigWith(OLD, options), 1];
    const stride = strideOf(7);
    // Each retry leaves the other image in flash, to be replaced in the next round.
    while (await pullAndRetry(rig, point % 2 ? NEW : OLD, point, options.unit)) {
      // These images have no backlight, and the battery would switch off in time.
      if (point % 40 === 0) rig = rigWith(OLD, options);
      point += stride;
    }
    expect(point).toBeGreaterThan(120);
  });

  test.each([1, 2, 3, 4])("at seeded transfers of the game (seed %i)", async (seed) => {
    const rig = rigWith(smallImage(0x11, GAME.bin.length), { seed, powersBoard: seed % 2 === 0 });
    rig.board.expectImage(GAME);
    // A page takes a little more than this many transfers.
    const transfer = 1 + new Random(seed).below(170 * Math.floor(GAME.bin.length / pageBytes));
    expect(await pullAndRetry(rig, GAME, transfer)).toBe(true);
    rig.board.runTo("cart_step");
  });
});

describe("failures", () => {
  test.each([
    ["protected", { isReadProtected: true }],
    ["wrong-chip", { deviceId: 0x413 }],
    ["wrong-chip", { deviceId: 0x414 }],
    ["no-room", { reportedFlashKb: 16 }],
    ["old-firmware", { firmware: 0 }],
  ])("%s, with %j: nothing is changed, and nothing is left halted", async (reason, options) => {
    const rig = rigWith(OLD, options);
    expect(await rig.write(NEW.bin)).toMatchObject({ reason });
    expect(rig.board.flashOperations).toBe(0);
    expect([rig.board.isHalted, rig.device.opened]).toEqual([false, false]);
  });

  test.each([
    ["no-power", 37],
    ["no-chip", 12],
  ])("no wires is %s to J%i, and the next attempt works", async (reason, firmware) => {
    const rig = rigWith(OLD, { firmware });
    rig.probe.isWired = false;
    expect(await rig.write(NEW.bin)).toMatchObject({ reason });
    rig.probe.isWired = true;
    await rig.write(NEW.bin);
    expectRunning(rig, NEW);
  });

  test.each(["Comparing", "Erasing", "Writing", "Verifying"])(
    "a wire that falls off while %s",
    async (when) => {
      const rig = rigWith(OLD);
      const outcome = await rig.write(NEW.bin, (stage) => (rig.probe.isWired &&= stage !== when));
      expect(outcome).toMatchObject({ reason: "lost-chip" });
      rig.probe.isWired = true;
      await rig.write(NEW.bin);
      expectRunning(rig, NEW);
    },
  );

  test("a page that will not erase", async () => {
    const rig = rigWith(OLD);
    rig.board.wearOutAt(flashStart + pageBytes);
    expect(await rig.write(NEW.bin)).toMatchObject({
      reason: "erase-failed",
      message: expect.stringContaining("0x08000400"),
    });
  });

  test("a page that will not take its bytes is found by reading back", async () => {
    const rig = rigWith(OLD);
    rig.board.wearOutAt(flashStart + 2 * pageBytes);
    const { reason, message } = await rig.write(smallImage(0x22, 3 * pageBytes).bin);
    expect([reason, message]).toEqual(["mismatch", "The byte at 0x08000800 is wrong."]);
  });

  test.each([
    ["no-access", "open", "Failed to execute 'open' on 'USBDevice': Access denied."],
    ["no-access", "open", "open error: permission denied (errno 13)"],
    ["no-driver", "open", "open error: incompatible driver is installed for this device"],
    ["no-probe", "open", "The device was disconnected."],
    ["probe-busy", "claimInterface", "Unable to claim interface."],
    ["probe-busy", "claimInterface", "claimInterface error: interface is busy (errno 16)"],
  ])("%s, when %s says %j", async (reason, method, message) => {
    const rig = rigWith(OLD);
    rig.device[method] = () => Promise.reject(new Error(message));
    expect(await rig.write(NEW.bin)).toMatchObject({ reason, message });
    expect(rig.device.opened).toBe(false);
  });

  test("a V3 is named, and left alone", async () => {
    const rig = rigWith(OLD);
    rig.device.productId = 0x374f;
    expect(await rig.write(NEW.bin)).toMatchObject({ reason: "other-probe" });
    expect(rig.probe.commands).toBe(0);
  });

  test.each(["open", "claimInterface", "transferOut", "transferIn"])(
    "%s may never answer",
    async (method) => {
      vi.useFakeTimers();
      const rig = rigWith(OLD);
      rig.probe.send = () => undefined;
      rig.device[method] = rig.device.close = () => new Promise(() => undefined);
      const outcome = rig.write(NEW.bin);
      await vi.advanceTimersByTimeAsync(6 * USB_LIMIT_MS);
      expect(await outcome).toMatchObject({ reason: "probe-silent" });
    },
  );

  /** Alters the probe's replies to reads of one word. */
  function misread(rig, address, alter) {
    const [send, receive] = [rig.probe.send.bind(rig.probe), rig.probe.receive.bind(rig.probe)];
    let last;
    rig.probe.send = (bytes) => send((last = Buffer.from(bytes)));
    rig.probe.receive = (length) => {
      const reply = receive(length);
      if (last[1] === 0x36 && last.readUint32LE(2) === address) alter(reply);
      return reply;
    };
  }

  const [FLASH_SR, DHCSR] = [0x4002200c, 0xe000edf0];
  test.each([
    ["erase-failed", "BSY never clears", FLASH_SR, (reply) => (reply[4] |= 0x01)],
    ["protected", "a page is write-protected", FLASH_SR, (reply) => (reply[4] |= 0x10)],
    ["no-halt", "the core never halts", DHCSR, (reply) => (reply[6] &= ~0x02)],
    ["lost-chip", "the chip always asks to wait", FLASH_SR, (reply) => (reply[0] = 0x10)],
  ])("%s, when %s", async (reason, _, address, alter) => {
    const rig = rigWith(OLD);
    misread(rig, address, alter);
    expect(await rig.write(NEW.bin)).toMatchObject({ reason });
  });

  test("a chip that asks to wait now and then is asked again", async () => {
    const rig = rigWith(OLD);
    let reads = 0;
    misread(rig, FLASH_SR, (reply) => reads++ % 3 === 0 && (reply[0] = 0x10));
    await rig.write(NEW.bin);
    expectRunning(rig, NEW);
  });
});
