// The check on the model: a programmer that this project did not write has to accept it.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { withChip } from "../../boards/chips.ts";
import { flash } from "../../cli/flash/index.ts";
import { DEFAULT_BOARD } from "../../boards/index.ts";
import { VirtualStLink } from "../../sim/board/probe/st-link.ts";
import { serveOnLoopback } from "../../sim/board/probe/tcp.ts";
import { VirtualBoard } from "../../sim/board/virtual-board.ts";
import { BUILD } from "../../compiler/paths.ts";
import { Machine } from "../flash/mock-programmers.ts";
import { currentImage, Rig, SAVE_PAGES } from "../flash/rig.ts";
import { Upgrade } from "../flash/upgrade.ts";
import { compile, START_UP_MS } from "./program.ts";
import { sampleOf } from "../support/sweep.ts";

const run = promisify(execFile);

/** A machine whose `openocd` is the real one, but finds its probe on loopback. */
async function machineWith(probe: VirtualStLink) {
  const { port, close } = await serveOnLoopback(probe);
  onTestFinished(close);
  const machine = new Machine();
  machine.install(
    "openocd",
    `shift 2; exec openocd -f interface/stlink.cfg -c "hla_stlink_backend tcp ${port}" "$@"`,
  );
  return machine;
}

const PROBES = [
  { model: "V2", firmware: 17, isClone: true },
  { model: "V2-1", firmware: 37, isClone: false },
];

test.each(sampleOf(PROBES))(
  "`flash` upgrades a running board through OpenOCD and a $model with J$firmware",
  async (options) => {
    const upgrade = new Upgrade(options);
    const { env } = await machineWith(upgrade.probe);
    const { stdout } = await run(
      process.execPath,
      [join(BUILD, "cli.js"), "flash", "--with", "openocd"],
      { env },
    );
    expect(stdout).toContain("OpenOCD wrote and verified");
    upgrade.expectDone();
  },
);

describe("an image for the C8, through OpenOCD,", () => {
  const C8 = withChip(DEFAULT_BOARD, "c8");
  const bin = Buffer.alloc(33 * 1024, 0xff)
    .fill(1, 0, 1024)
    .fill(2, 32 * 1024);

  async function flashTo(description) {
    const rig = new Rig(currentImage(), { description, savePages: SAVE_PAGES });
    const before = Buffer.from(rig.board.chip.memory.flash);
    vi.stubEnv("PATH", (await machineWith(rig.probe)).bin);
    onTestFinished(() => void vi.unstubAllEnvs());
    const message = await flash(C8, bin, { with: "openocd" }).catch((error) => error.message);
    return { message, before, after: Buffer.from(rig.board.chip.memory.flash) };
  }

  test("is written on both sides of the saves", async () => {
    const { message, after } = await flashTo(C8);
    expect(message).toContain("OpenOCD wrote and verified");
    const expected = Buffer.from(bin);
    expected.set(SAVE_PAGES, 30 * 1024);
    expect(after.subarray(0, bin.length).equals(expected)).toBe(true);
  });

  test("is refused by a C6 before anything is erased", async () => {
    const { message, before, after } = await flashTo(DEFAULT_BOARD);
    expect(message).toContain("The chip has less flash");
    expect(after.equals(before)).toBe(true);
  });
});

test("OpenOCD unlocks a protected chip, which erases it and holds from the next power-up", async () => {
  const board = new VirtualBoard(DEFAULT_BOARD, compile(), { isReadProtected: true });
  board.run(START_UP_MS);
  const { env } = await machineWith(new VirtualStLink(board));
  const noServers = "gdb_port disabled; telnet_port disabled; tcl_port disabled";
  const commands = `${noServers}; init; reset halt; stm32f1x unlock 0; exit`;
  await run(
    "openocd",
    ["-f", "interface/stlink.cfg", "-f", "target/stm32f1x.cfg", "-c", commands],
    { env },
  );

  const { memory, optionBytes } = board.chip;
  expect([new Set(memory.flash), optionBytes.state.isProtected]).toEqual([new Set([0xff]), true]);
  board.powerCycle();
  expect(optionBytes.state.isProtected).toBe(false);
});
