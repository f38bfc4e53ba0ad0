// The command's choice of programmer, and its advice.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { DEFAULT_BOARD } from "../../boards/index.ts";
import { ADVICE } from "../../probe/advice.ts";
import { UserError } from "../../compiler/user-error.ts";
import { flash } from "../../cli/flash/index.ts";
import { TIME_LIMIT_MS } from "../../cli/flash/installed.ts";
import { CUBE, Machine } from "./mock-programmers.ts";

// No test may find a real probe, and write a real board with it.
vi.mock("usb", () => ({
  WebUSB: class {
    getDevices = async () => [];
  },
}));

const IMAGE = Buffer.from("image");
let machine;

beforeEach(() => {
  machine = new Machine();
  for (const [name, value] of Object.entries(machine.env)) vi.stubEnv(name, value);
});

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

async function failure(options = {}, image = IMAGE) {
  const error = await flash(DEFAULT_BOARD, image, options).catch((error) => error);
  expect(error).toBeInstanceOf(UserError);
  return error.message;
}

const adviceIn = (message) => message.split("\n\n")[0].split("\n");

describe("the choice of programmer", () => {
  test.each([
    ["openocd", /set CPUTAPID 0 .*stm32f1x.* program firmware.bin 0x08000000 verify reset exit$/],
    ["st-flash", /^--reset --flash=32k write firmware.bin 0x08000000$/],
    [CUBE, /reset=SWrst -w firmware.bin 0x08000000 -v -rst$/],
  ])("%s alone writes, verifies and resets, whatever the folder is called", async (name, args) => {
    machine.mock(name);
    expect(await flash(DEFAULT_BOARD, IMAGE)).toMatch(/wrote and verified 5 bytes/);
    expect(machine.imageOf(name)).toEqual(IMAGE);
    expect(machine.argsOf(name)).toMatch(args);
    expect(machine.argsOf(name), "the saves must survive").not.toMatch(/erase|unlock|(^| )-e /);
    expect(machine.argsOf(name), "there is no reset line").not.toMatch(
      /srst|under-reset|mode=UR|HWrst/,
    );
    expect(readdirSync(machine.env.TMPDIR)).toEqual([]);
  });

  test("the first that succeeds is the last that is run", async () => {
    machine.mock("openocd", "Error: something odd", 1);
    machine.mock("st-flash");
    machine.mock(CUBE);
    expect(await flash(DEFAULT_BOARD, IMAGE)).toMatch(/^st-flash wrote/);
    expect(["openocd", CUBE].map(machine.wasRun)).toEqual([true, false]);
  });

  test("--with runs that one and no other, even when it fails or is missing", async () => {
    machine.mock("openocd");
    machine.mock(CUBE, "Error: something odd", 1);
    expect(await failure({ with: "cube" })).not.toMatch(/built-in driver said/);
    expect(await failure({ with: "built-in" })).not.toMatch(/something odd/);
    expect(await failure({ with: "st-flash" })).toMatch(
      /st-flash is not installed[^]*stlink-tools/,
    );
    expect(machine.wasRun("openocd")).toBe(false);
  });

  test.each(["Local", "Library/Application Support", ".local/share"])(
    "the newest of ST's programmers is found where VS Code keeps them, under %s",
    async (folder) => {
      const bundles = join(machine.home, folder, "stm32cube/bundles/programmer");
      const versions = ["2.9.0", "2.20.0+st.1"].map((version) =>
        join(bundles, version, "bin", CUBE),
      );
      for (const path of versions) machine.mock(path);
      machine.install(join(bundles, "2.21.0/unfinished-download"), "");
      expect(await flash(DEFAULT_BOARD, IMAGE)).toMatch(/^STM32CubeProgrammer wrote/);
      expect(versions.map(machine.wasRun)).toEqual([false, true]);

      machine.mock(versions[1], "Error: failed to erase memory", 1);
      expect(await failure(), "the unlock command needs the path").toContain(versions[1]);
    },
  );

  test("an image that would reach the save pages is refused", async () => {
    machine.mock("openocd");
    expect(await failure({}, Buffer.alloc(30 * 1024 + 1))).toMatch(/would erase the saves/);
    expect(machine.wasRun("openocd")).toBe(false);
    expect(await flash(DEFAULT_BOARD, Buffer.alloc(30 * 1024))).toMatch(/30720 bytes/);
  });
});

describe("advice", () => {
  test("for reaching the board offers three wires, and suits every command", () => {
    for (const cause of ["no-probe", "no-chip", "no-power"]) {
      expect(ADVICE[cause].join("\n")).toMatch(/three wires[^]*no power from the probe/);
    }
    for (const cause of ["no-usb-package", "no-probe", "no-driver", "probe-silent", "no-chip"]) {
      expect(ADVICE[cause].join("\n")).not.toMatch(/3V3|flash/i);
    }
  });

  const notOpened = (error) => `Error: libusb_open() failed with ${error}\nError: open failed`;
  const NO_TARGET = "Error: init mode failed (unable to connect to the target)";

  // prettier-ignore
  test.each([
    ["openocd", "broken-install", "embedded:startup.tcl:28: Error: Can't find interface/stlink.cfg"],
    ["openocd", "broken-install", "openocd: error while loading shared libraries: libhidapi-hidraw.so.0"],
    ["openocd", "broken-install", "Error: The specified debug interface was not found (hla)"],
    ["openocd", "no-probe", "Error: open failed\n** OpenOCD init failed **"],
    ["openocd", "no-driver", notOpened("LIBUSB_ERROR_NOT_SUPPORTED")],
    ["openocd", "no-driver", notOpened("LIBUSB_ERROR_NOT_FOUND")],
    ["openocd", "no-access", notOpened("LIBUSB_ERROR_ACCESS")],
    ["openocd", "probe-busy", "Error: claim interface failed"],
    ["openocd", "probe-busy", "Info : clock speed 1000 kHz\nin procedure 'program'\n** OpenOCD init failed **"],
    ["openocd", "probe-silent", "Error: read version failed"],
    ["openocd", "old-firmware", "Error: ST-Link version does not support DAP direct transport"],
    ["openocd", "no-chip", NO_TARGET],
    ["openocd", "no-power", `Error: target voltage may be too low for reliable debugging\n${NO_TARGET}`],
    ["openocd", "no-halt", "Error: timed out while waiting for target halted\n** Unable to reset target **"],
    ["openocd", "wrong-chip", "Warn : Cannot identify target as a STM32 family.\nError: auto_probe failed"],
    ["openocd", "protected", "Error: stm32x device protected\nError: failed erasing sectors 0 to 21"],
    ["openocd", "erase-failed", "Error: failed erasing sectors 0 to 21\n** Programming Failed **"],
    ["openocd", "write-failed", "Error: error writing to flash at address 0x08000000 at offset 0x00000000"],
    ["openocd", "lost-chip", "Error: jtag status contains invalid mode value - communication failure"],
    ["openocd", "mismatch", "Error: checksum mismatch - attempting binary compare\n** Verify Failed **"],
    ["st-flash", "broken-install", "dyld[412]: Library not loaded: libusb-1.0.0.dylib"],
    ["st-flash", "broken-install", "/usr/local/share/stlink/chips: No such file or directory\nunknown chip id! 0x412"],
    ["st-flash", "no-probe", "WARN usb.c: Couldn't find any ST-Link devices"],
    ["st-flash", "no-access", "Could not open USB device 0x0483:0x3748, access error."],
    ["st-flash", "no-driver", "Failed to open USB device 0x0483:0x3748, libusb error: -12)"],
    ["st-flash", "probe-busy", "Stlink usb device found, but unable to claim (probably already in use?)"],
    ["st-flash", "probe-silent", "[!] send_recv send request failed: LIBUSB_ERROR_TIMEOUT"],
    ["st-flash", "no-chip", "unknown chip id! 0\nFailed to connect to target"],
    ["st-flash", "wrong-chip", "unknown chip id! 0x468\nFailed to connect to target"],
    ["st-flash", "protected", "Flash memory is write protected\nFailed to erase_flash_page(0x8000000) == -1"],
    ["st-flash", "erase-failed", "Failed to erase_flash_page(0x8000000) == -1"],
    ["st-flash", "write-failed", "ERROR flash_loader.c: Flash loader run error"],
    ["st-flash", "mismatch", "Verification of flash failed at offset: 0"],
    [CUBE, "broken-install", "Error: Flash loader cannot be loaded\nError: failed to erase memory"],
    [CUBE, "no-probe", "Error: No debug probe detected."],
    [CUBE, "probe-busy", "ST-LINK error (DEV_CONNECT_ERR)"],
    [CUBE, "probe-silent", "ST-LINK error (DEV_USB_COMM_ERR)"],
    [CUBE, "old-firmware", "Error: Old ST-LINK firmware version. Upgrade ST-LINK firmware"],
    [CUBE, "no-chip", "Voltage     : 3.21V\nError: No STM32 target found!"],
    [CUBE, "no-power", "Voltage     : 0,00V\nError: No STM32 target found!"],
    [CUBE, "wrong-chip", "Error: Cannot identify the device"],
    [CUBE, "protected", "Error: Data read failed"],
    [CUBE, "erase-failed", "Error: failed to erase memory"],
    [CUBE, "write-failed", "Error: failed to download Segment[0]"],
    [CUBE, "unknown", "Error: something odd"],
  ])("%s: %s, from %j", async (name, cause, output) => {
    machine.mock(name, output, 1);
    const message = await failure();
    expect(adviceIn(message)).toEqual(ADVICE[cause]);
    for (const line of output.split("\n")) expect(message).toContain(`\n  ${line}`);
  });

  test("a protected chip gets the unlock command and its price, and stays locked", async () => {
    machine.mock("openocd", "Error: stm32x device protected", 1);
    expect(await failure()).toMatch(/erases .* saves[^]*\n {2}openocd .*stm32f1x unlock 0/);
    expect(machine.argsOf("openocd")).not.toMatch(/unlock/);
  });

  test("it is for the programmer that got furthest, and each one's last lines follow", async () => {
    machine.mock("openocd", "Error: open failed", 1);
    const output = `${"page erased\r".repeat(50)}\x1b[31mVerification of flash failed\x1b[0m`;
    machine.mock("st-flash", output, 255);
    const message = await failure();
    expect(adviceIn(message)).toEqual(ADVICE.mismatch);
    expect(message).toMatch(
      /st-flash said:(\n {2}page erased){5}\n {2}Verification of flash failed\n/,
    );
    expect(message).toMatch(/OpenOCD said:\n {2}Error: open failed\n/);
  });

  test("an error counts even when the exit code is zero", async () => {
    machine.mock(CUBE, "Error: Data mismatch found at address 0x08000010");
    expect(adviceIn(await failure())).toEqual(ADVICE.mismatch);
  });

  test.each([
    ["crashes", "kill -SEGV $$", 0o755, /SIGSEGV/],
    ["may not be run", "", 0o644, /EACCES/],
  ])("a programmer that %s is a broken install", async (_, script, mode, said) => {
    machine.install("openocd", script, mode);
    const message = await failure();
    expect(adviceIn(message)).toEqual(ADVICE["broken-install"]);
    expect(message).toMatch(said);
  });

  test("a programmer that never ends is stopped", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const file = machine.install("openocd", `touch "$0.started"; exec sleep 100`);
    const message = failure();
    await vi.waitUntil(() => existsSync(`${file}.started`), { timeout: 30_000 });
    vi.advanceTimersByTime(TIME_LIMIT_MS);
    expect(adviceIn(await message)).toEqual(ADVICE["probe-silent"]);
  });
});

// Each asks for a probe by a serial number that none has, so a real board is never written.
test.each([
  ["openocd", `-c "adapter driver hla; adapter serial 0000"`],
  ["st-flash", "--serial 0000"],
])("Debian's %s accepts the command line, and finds no probe", async (name, noSuchProbe) => {
  machine.install(name, `exec ${name} ${noSuchProbe} "$@"`);
  expect(adviceIn(await failure({ with: name }))).toEqual(ADVICE["no-probe"]);
});
