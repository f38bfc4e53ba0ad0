// The advice for what the real OpenOCD says of real faults, on the virtual board.
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { DEFAULT_BOARD } from "../../boards/index.ts";
import { ADVICE } from "../../probe/advice.ts";
import { serveOnLoopback } from "../../sim/board/probe/tcp.ts";
import { flash } from "../../cli/flash/index.ts";
import { Machine } from "./mock-programmers.ts";
import { currentImage, flashStart, pageBytes, Rig } from "./rig.ts";

afterEach(() => void vi.unstubAllEnvs());

test.each([
  ["protected", { isReadProtected: true }, () => {}],
  ["no-power", {}, (rig) => (rig.probe.isWired = false)],
  ["wrong-chip", { deviceId: 0x413 }, () => {}],
  ["erase-failed", {}, (rig) => rig.board.wearOutAt(flashStart + pageBytes)],
  ["lost-probe", {}, (rig) => rig.probe.pullCableAt(200)],
])("%s", async (cause, options, spoil) => {
  const rig = new Rig(currentImage(), options);
  spoil(rig);
  const { port, close } = await serveOnLoopback(rig.probe);
  onTestFinished(close);
  const machine = new Machine();
  machine.install(
    "openocd",
    `shift 2; exec openocd -f interface/stlink.cfg -c "hla_stlink_backend tcp ${port}" "$@"`,
  );
  vi.stubEnv("PATH", machine.bin);
  const message = await flash(DEFAULT_BOARD, Buffer.alloc(2 * pageBytes, 1), {
    with: "openocd",
  }).catch((error) => error.message);
  expect(message.split("\n")[0]).toBe(ADVICE[cause][0]);
});
