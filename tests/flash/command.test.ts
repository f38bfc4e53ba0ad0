// `rdc-tetris flash` and `npm run flash`, on a machine with Node alone.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { withPictureFlags } from "../../boards/picture-flags.ts";
import { DEFAULT_BOARD, findBoard } from "../../boards/index.ts";
import { prepareCart } from "../../cli/carts.ts";
import { withFlashOptions } from "../../cli/flash/options.ts";
import { remember, withRemembered } from "../../cli/flash/remembered.ts";
import { ROOT } from "../../compiler/paths.ts";
import { Machine } from "./mock-programmers.ts";
import { runFlash } from "./remote-usb.ts";
import { currentImage, Rig } from "./rig.ts";
import { Upgrade } from "./upgrade.ts";
import { attempt } from "../support/command.ts";
import { IS_FULL } from "../support/sweep.ts";

const SNAKE = join(ROOT, "examples/snake");
const MOUSE = { vendorId: 0x046d, productId: 0x3748 };

test.runIf(IS_FULL)(
  "puts Tetris on a board that runs an older image, whose saved game comes back",
  async () => {
    const rig = new Upgrade({ firmware: 17 });
    const { status, stdout, stderr } = await runFlash([], {
      env: new Machine().env,
      devices: [MOUSE, rig.device],
    });
    expect(status, stderr).toBe(0);
    expect(stdout).toMatch(/built-in driver wrote and verified/);
    expect(stderr).toMatch(/\[#*-+\] +\d+% Comparing[^]*Writing[^]*\[#+\] 100% Verifying/);
    rig.expectDone();
  },
);

test("the cures are flags, and the driver follows a programmer that has failed", async () => {
  const machine = new Machine();
  const rig = new Rig(currentImage());
  const flags = ["--shifted", "--swap-red-blue", "--upside-down", "--negative", "--slow-spi"];
  const cures = {
    shifted: true,
    swapRedBlue: true,
    upsideDown: true,
    negative: true,
    slowSpi: true,
  };
  machine.mock("openocd", "Error: Can't find interface/stlink.cfg", 1);
  const { stdout } = await runFlash(flags, { env: machine.env, devices: [rig.device] });
  const cured = Buffer.from(withPictureFlags(currentImage().bin, DEFAULT_BOARD, cures));
  expect(stdout).toMatch(/ 1 of its \d+ pages/);
  expect(rig.holds(cured)).toBe(true);
  expect(machine.imageOf("openocd").equals(cured)).toBe(true);
});

test("another cart is flashed, and the package usb is not needed until all else has failed", async () => {
  const flags = ["--cart", SNAKE];
  const machine = new Machine();
  const options = {
    env: machine.env,
    usbPackage: `throw new Error("Cannot find native binding.")`,
  };
  const { status, stderr } = await runFlash(flags, options);
  expect(status).toBe(1);
  expect(stderr).toMatch(
    /optional package "usb"[^]*--include=optional[^]*Cannot find native binding/,
  );
  expect(stderr).not.toMatch(/^\s+at /m);

  machine.mock("st-flash");
  expect(await runFlash(flags, options)).toMatchObject({ status: 0 });
  const snake = (await prepareCart(SNAKE)).imageFor(DEFAULT_BOARD);
  expect(machine.imageOf("st-flash").equals(snake.bin)).toBe(true);
});

test("a flash that succeeds is remembered, and the next one says so", async () => {
  const machine = new Machine();
  const flash = (...flags) => runFlash(["--cart", SNAKE, ...flags], { env: machine.env });
  const board = findBoard("rdc-controller-st7789");
  machine.mock("openocd");
  await flash("--board", board.name, "--upside-down");
  const first = machine.imageOf("openocd");
  machine.mock("openocd", "Error: open failed", 1);
  expect(await flash("--forget", "--negative")).toMatchObject({ status: 1 });
  machine.mock("openocd");
  const { stdout } = await flash();
  expect(stdout).toContain(`Using --board ${board.name} --upside-down.\nRemembered`);
  expect(machine.imageOf("openocd").equals(first)).toBe(true);
});

describe("what is remembered", () => {
  const [USUAL, LARGE] = [DEFAULT_BOARD.name, "rdc-controller-st7789"];
  let folder;
  beforeEach(() => {
    vi.stubEnv("RDC_TETRIS_SETTINGS", (folder = new Machine().home));
    return () => void vi.unstubAllEnvs();
  });

  /** Gives the line that says what was used. */
  async function flashed(...flags) {
    const log = vi
      .spyOn(console, "log")
      .mockImplementation(() => undefined)
      .mockClear();
    const typed = withFlashOptions(new Command()).parse(flags, { from: "user" }).opts();
    const options = await withRemembered(typed);
    await remember(options.board, options);
    return log.mock.calls[0][0];
  }

  test("each board keeps its own flags, and one or all can be undone", async () => {
    const using = (board, flags = "and no picture flags") => `Using --board ${board} ${flags}.`;
    expect(await flashed("--shifted")).toBe(using(USUAL, "--shifted"));
    expect(await flashed("--negative")).toBe(using(USUAL, "--shifted --negative"));
    expect(await flashed("--board", LARGE)).toBe(using(LARGE));
    expect(await flashed("--board", USUAL, "--no-shifted")).toBe(using(USUAL, "--negative"));
    expect(await flashed("--board", LARGE, "--slow-spi")).toBe(using(LARGE, "--slow-spi"));
    expect(await flashed("--forget")).toBe(using(USUAL));
    expect(await flashed("--board", LARGE)).toBe(using(LARGE));
  });

  test("the file's first format opens", async () => {
    copyFileSync(join(ROOT, "tests/fixtures/flash-settings-1.json"), join(folder, "flash.json"));
    expect(await flashed()).toBe(`Using --board ${LARGE} --upside-down.`);
  });

  test.each(["{", "null", '{"version":2}'])("a file of %s is named, and kept", async (text) => {
    const file = join(folder, "flash.json");
    writeFileSync(file, text);
    await expect(flashed()).rejects.toThrow(/flash.json: it is damaged.*--forget/);
    expect(readFileSync(file, "utf8")).toBe(text);
    await flashed("--forget");
    expect(await flashed()).toContain(USUAL);
  });

  test("a file that cannot be written is only a note", async () => {
    const error = vi.spyOn(console, "error").mockImplementation(() => undefined);
    mkdirSync(join(folder, "flash.json"));
    await flashed("--forget");
    expect(error.mock.calls[0][0]).toMatch(/could not be remembered/);
  });
});

describe("npm run flash", () => {
  const npmRunFlash = (...args) => npm("run", "flash", "--", "--with", "openocd", ...args);

  function npm(...args) {
    const machine = new Machine();
    machine.mock("openocd");
    const env = {
      ...process.env,
      PATH: `${machine.bin}:${process.env.PATH}`,
      RDC_TETRIS_SETTINGS: machine.home,
    };
    return { machine, ...attempt("npm", ["--silent", ...args], { cwd: ROOT, env }) };
  }

  test("builds the chosen board's image and writes it", () => {
    const board = findBoard("rdc-controller-st7789");
    const { machine, status, stdout, stderr } = npmRunFlash("--board", board.name);
    expect(status, stderr).toBe(0);
    expect(stdout).toMatch(/flash .* of 30,720 bytes[^]*OpenOCD wrote/);
    expect(machine.imageOf("openocd").equals(currentImage(board).bin)).toBe(true);
  });

  test.each([
    ["run flash --upside-down", 'npm run flash "--" --upside-down'],
    ["run flash --no-negative --cart=examples/snake", 'npm run flash "--" --cart --no-negative'],
    ["start --no-open --port 0", 'npm start "--" --port --no-open'],
  ])("`npm %s`, as PowerShell may pass it on, is refused with the safe form", (typed, form) => {
    const { machine, status, stderr } = npm(...typed.split(" "));
    expect([status, machine.wasRun("openocd")]).toEqual([1, false]);
    expect(stderr).toContain(form);
  });

  test.each([
    [["--board", "pico"], /pico.*rdc-controller/],
    [["--with", "jlink"], /jlink.*openocd, st-flash, cube, built-in/],
    [["--bord", "pico"], /unknown option '--bord'/],
  ])("refuses %j", (args, message) => {
    const { machine, status, stderr } = npmRunFlash(...args);
    expect(status).toBe(1);
    expect(stderr).toMatch(message);
    expect(machine.wasRun("openocd")).toBe(false);
  });
});
