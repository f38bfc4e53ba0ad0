// `rdc-tetris flash` and `npm run flash`, on a machine with Node alone.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { withPictureFlags } from "../../boards/picture-flags.ts";
import { DEFAULT_BOARD, findBoard } from "../../boards/index.ts";
import { prepareCart } from "../../cli/carts.ts";
import { ROOT } from "../../compiler/paths.ts";
import { Machine } from "./mock-programmers.ts";
import { runFlash } from "./remote-usb.ts";
import { currentImage, Rig } from "./rig.ts";
import { Upgrade } from "./upgrade.ts";
import { attempt } from "../support/command.ts";

const SNAKE = join(ROOT, "examples/snake");
const MOUSE = { vendorId: 0x046d, productId: 0x3748 };

test("puts Tetris on a board that runs an older image, whose saved game comes back", async () => {
  const rig = new Upgrade({ firmware: 17 });
  const { status, stdout, stderr } = await runFlash([], {
    env: new Machine().env,
    devices: [MOUSE, rig.device],
  });
  expect(status, stderr).toBe(0);
  expect(stdout).toMatch(/built-in driver wrote and verified/);
  expect(stderr).toMatch(/\[#*-+\] +\d+% Comparing[^]*Writing[^]*\[#+\] 100% Verifying/);
  rig.expectDone();
});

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

describe("npm run flash", () => {
  function npmRunFlash(...args) {
    const machine = new Machine();
    machine.mock("openocd");
    const env = { ...process.env, PATH: `${machine.bin}:${process.env.PATH}` };
    const command = ["run", "--silent", "flash", "--", "--with", "openocd", ...args];
    return { machine, ...attempt("npm", command, { cwd: ROOT, env }) };
  }

  test("builds the chosen board's image and writes it", () => {
    const board = findBoard("rdc-controller-st7789");
    const { machine, status, stdout, stderr } = npmRunFlash("--board", board.name);
    expect(status, stderr).toBe(0);
    expect(stdout).toMatch(/flash .* of 30,720 bytes[^]*OpenOCD wrote/);
    expect(machine.imageOf("openocd").equals(currentImage(board).bin)).toBe(true);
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
