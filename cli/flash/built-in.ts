// Flashes with the project's own driver, through the optional package `usb`.
import type { Board } from "../../boards/board.ts";
import { describeWritten, writeImage } from "../../probe/driver.ts";
import { FlashFailure } from "../../probe/failure.ts";
import { probesAmong } from "../../probe/usb-link.ts";
import type { Outcome } from "./outcome.ts";
import { ProgressBar } from "./progress-bar.ts";

const programmer = "The built-in driver";

export async function flashBuiltIn(board: Board, image: Uint8Array): Promise<Outcome> {
  const bar = new ProgressBar();
  try {
    const device = await findProbe();
    const written = await writeImage(device, board.memory, image, (stage, done) =>
      bar.show(stage, done),
    );
    return { programmer, remark: describeWritten(written) };
  } catch (error) {
    if (!(error instanceof FlashFailure)) throw error;
    return { programmer, cause: error.reason, output: error.message };
  } finally {
    bar.finish();
  }
}

export async function findProbe(): Promise<USBDevice> {
  const { WebUSB } = await import("usb").catch(({ message }: Error) => {
    throw new FlashFailure("no-usb-package", message);
  });
  // A machine with no USB at all, such as WSL, cannot even list its devices.
  const devices = await new WebUSB({ allowAllDevices: true })
    .getDevices()
    .catch(({ message }: Error) => {
      throw new FlashFailure("no-probe", message);
    });
  const [probe] = probesAmong(devices);
  if (probe) return probe;
  throw new FlashFailure("no-probe", `USB devices: ${devices.length}, and none is an ST-Link.`);
}
