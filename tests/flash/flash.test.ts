import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { DEFAULT_BOARD } from "../../boards/index.ts";
import { UserError } from "../../sim/console/user-error.ts";
import { firmwareFiles } from "../../tools/firmware/files.ts";
import * as advice from "../../tools/flash/advice.ts";
import { flash } from "../../tools/flash/index.ts";
import { ROOT } from "../../tools/paths.ts";

// No test may find a real STM32CubeProgrammer in the home folder, and write a real board with it.
vi.mock("node:os", async (original) => ({ ...(await original()), homedir: () => "/nonexistent" }));

const REAL_PATH = process.env.PATH;
const CUBE = "STM32_Programmer_CLI";
let folder, tools, images;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "rdc-flash-"));
  tools = join(folder, "tools");
  images = join(folder, `my {odd} "board's" [exit] $HOME;`);
  mkdirSync(tools);
  mkdirSync(images);
  writeFileSync(join(images, "firmware.bin"), "image");
  vi.stubEnv("PATH", tools);
});

afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

function install(name, code) {
  writeFileSync(join(tools, name), `#!${process.execPath}\n${code}`, { mode: 0o755 });
}

/** A programmer that notes its arguments and the image it can see, then answers as told. */
function installMock(name, output = "", status = 0) {
  install(
    name,
    `const fs = require("node:fs");
     const call = { args: process.argv.slice(2), image: fs.readFileSync("firmware.bin", "hex") };
     fs.writeFileSync(__filename + ".json", JSON.stringify(call));
     console.error(${JSON.stringify(output)});
     process.exitCode = ${status};`,
  );
}

const wasRun = (name) => existsSync(join(tools, `${name}.json`));
const callTo = (name) => JSON.parse(readFileSync(join(tools, `${name}.json`), "utf8"));

function failure() {
  try {
    flash(DEFAULT_BOARD, images);
  } catch (error) {
    expect(error).toBeInstanceOf(UserError);
    return error.message;
  }
  expect.unreachable("flashing should have failed");
}

describe("with mock programmers", () => {
  test.each([
    ["openocd", /set CPUTAPID 0 .*stm32f1x.* program firmware.bin 0x08000000 verify reset exit$/],
    ["st-flash", /^--reset --flash=32k write firmware.bin 0x08000000$/],
    [CUBE, /reset=SWrst -w firmware.bin 0x08000000 -v -rst$/],
  ])("%s alone writes, verifies and resets, whatever the folder is called", (name, command) => {
    installMock(name);
    expect(flash(DEFAULT_BOARD, images)).toMatch(/wrote and verified 5 bytes/);
    const { args, image } = callTo(name);
    expect(Buffer.from(image, "hex").toString()).toBe("image");
    expect(args.join(" ")).toMatch(command);
    expect(args.join(" "), "the saves must survive").not.toMatch(/erase|unlock|(^| )-e /);
    expect(args.join(" "), "there is no reset line").not.toMatch(/srst|under-reset|mode=UR|HWrst/);
  });

  test("the first that succeeds is the last that is run", () => {
    installMock("openocd", "Error: something odd", 1);
    installMock("st-flash");
    installMock(CUBE);
    expect(flash(DEFAULT_BOARD, images)).toMatch(/^st-flash wrote/);
    expect(["openocd", CUBE].map(wasRun)).toEqual([true, false]);
  });

  test("no programmer: says what to install", () => {
    expect(failure()).toMatch(/apt-get install openocd[^]*brew install[^]*Windows/);
  });

  test.each([
    [CUBE, "Error: No debug probe detected.", advice.NO_PROBE],
    [CUBE, "Error: No STM32 target found!", advice.NO_CHIP],
    ["openocd", "Error: init mode failed (unable to connect to the target)", advice.NO_CHIP],
    ["st-flash", "Failed to connect to target", advice.NO_CHIP],
    [
      "openocd",
      "Error: libusb_open() failed with LIBUSB_ERROR_ACCESS\nError: open failed",
      advice.NO_PERMISSION,
    ],
    ["st-flash", "Could not open USB device 0x0483:0x3748, access error.", advice.NO_PERMISSION],
  ])("%s saying %j gets its own advice", (name, output, expected) => {
    installMock(name, output, 1);
    expect(failure()).toBe(expected);
  });

  test("an unforeseen failure is quoted from the programmer that got furthest", () => {
    installMock("openocd", "Error: open failed", 1);
    installMock("st-flash", `${"page erased\n".repeat(50)}Verification of flash failed`, 255);
    const message = failure();
    expect(message).toMatch(/^st-flash could not write[^]*Verification of flash failed$/);
    expect(message.split("\n").length).toBeLessThan(10);
  });

  test("an error counts even when the exit code is zero", () => {
    installMock(CUBE, "Error: Data mismatch found at address 0x08000010");
    expect(failure()).toMatch(/Data mismatch/);
  });

  test("a missing image is refused, with the way to get one", () => {
    installMock("openocd");
    rmSync(images, { recursive: true });
    expect(failure()).toContain(advice.NO_IMAGE);
    expect(wasRun("openocd")).toBe(false);
  });

  test("an image that would reach the save pages is refused", () => {
    installMock("openocd");
    writeFileSync(join(images, "firmware.bin"), Buffer.alloc(30 * 1024 + 1));
    expect(failure()).toMatch(/would erase the saves/);
    expect(wasRun("openocd")).toBe(false);
    writeFileSync(join(images, "firmware.bin"), Buffer.alloc(30 * 1024));
    expect(flash(DEFAULT_BOARD, images)).toMatch(/30720 bytes/);
  });
});

// Each asks for a probe by a serial number that none has, so a real board is never written.
describe("with Debian's programmers and no probe", () => {
  test.each([
    ["openocd", ["-c", "adapter driver hla; adapter serial 0000"]],
    ["st-flash", ["--serial", "0000"]],
  ])("%s accepts the command line, and the advice is how to wire a probe", (name, noSuchProbe) => {
    const env = { PATH: REAL_PATH };
    const real = execFileSync("which", [name], { env, encoding: "utf8" }).trim();
    install(
      name,
      `const args = [...${JSON.stringify(noSuchProbe)}, ...process.argv.slice(2)];
       const { spawnSync } = require("node:child_process");
       process.exitCode = spawnSync(${JSON.stringify(real)}, args, { stdio: "inherit" }).status;`,
    );
    expect(failure()).toBe(advice.NO_PROBE);
  });
});

describe("npm run flash", () => {
  const npmRunFlash = (...args) =>
    spawnSync("npm", ["run", "--silent", "flash", "--", ...args], {
      cwd: ROOT,
      env: { ...process.env, PATH: `${tools}:${REAL_PATH}` },
      encoding: "utf8",
    });

  beforeEach(() => ["openocd", "st-flash", CUBE].forEach((name) => installMock(name)));

  test("builds the chosen board's image and writes it", () => {
    const { status, stdout, stderr } = npmRunFlash("--board", "rdc-controller-st7789");
    expect(status, stderr).toBe(0);
    expect(stdout).toMatch(/flash .* of 30,720 bytes[^]*OpenOCD wrote/);
    const { bin } = firmwareFiles({ name: "rdc-controller-st7789" });
    expect(callTo("openocd").image).toBe(readFileSync(bin, "hex"));
  });

  test.each([
    [["--board", "pico"], /no board "pico".*rdc-controller/],
    [["--bord", "pico"], /unknown option '--bord'/],
  ])("refuses %j", (args, message) => {
    const { status, stderr } = npmRunFlash(...args);
    expect(status).toBe(1);
    expect(stderr).toMatch(message);
    expect(wasRun("openocd")).toBe(false);
  });
});
