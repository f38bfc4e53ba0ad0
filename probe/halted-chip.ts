// Takes hold of an STM32F103 through an ST-Link, given as a WebUSB device, and lets it go again.
import type { MemoryMap } from "../boards/board.ts";
import { Core } from "./core.ts";
import { StLink } from "./st-link.ts";
import { Stm32f1 } from "./stm32f1.ts";
import { UsbLink } from "./usb-link.ts";

export interface HaltedChip {
  link: StLink;
  core: Core;
  chip: Stm32f1;
}

/**
 * Resets and halts the chip for `work`. Whatever happens, it is then restarted, unless `work` has
 * resumed it. Throws a FlashFailure.
 */
export async function withHaltedChip<Result>(
  device: USBDevice,
  memory: MemoryMap,
  work: (halted: HaltedChip) => Promise<Result>,
): Promise<Result> {
  const usb = await UsbLink.open(device);
  const link = new StLink(usb);
  const core = new Core(link);
  const chip = new Stm32f1(link, core, memory);
  /** Tidies up after a failure, whose cause a second one must not hide. */
  const ifPossible = async (tidy: () => Promise<void>): Promise<void> => {
    if (!usb.isBroken) await tidy().catch(() => undefined);
  };

  try {
    const debugPortId = await link.connect();
    try {
      await core.resetAndHalt();
      await chip.checkChip(debugPortId);
      await chip.stopWatchdogs();
      const result = await work({ link, core, chip });
      if (core.isHeld) await core.restart();
      return result;
    } catch (error) {
      if (core.isHeld) await ifPossible(() => core.restart());
      throw error;
    }
  } finally {
    await ifPossible(() => link.disconnect());
    await usb.close();
  }
}
