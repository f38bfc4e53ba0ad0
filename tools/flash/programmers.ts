import { homedir } from "node:os";
import type { Board } from "../../boards/board.ts";
import { BIN_NAME } from "../firmware/files.ts";

/** A program that can write the chip through an ST-Link. */
export interface Programmer {
  name: string;
  command: string;
  /** Where its installer puts it without adding it to the PATH. */
  folders: readonly string[];
  /**
   * Writes the image, erasing only the pages it covers, then verifies it and resets the chip
   * without the reset line. The program runs in the image's folder, so no path needs quoting.
   */
  args(board: Board): string[];
  /** Output that means failure even if the exit code says otherwise. */
  failed: RegExp;
  noProbe: RegExp;
  noChip: RegExp;
}

const startOf = (board: Board): string =>
  `0x${board.memory.flashStart.toString(16).padStart(8, "0")}`;

const OPENOCD: Programmer = {
  name: "OpenOCD",
  command: "openocd",
  folders: [],
  // prettier-ignore
  args: (board) => [
    "-f", "interface/stlink.cfg",
    // Clone chips have another debug port ID, and 0 accepts any.
    "-c", "set CPUTAPID 0",
    "-f", "target/stm32f1x.cfg",
    "-c", "reset_config none",
    "-c", "gdb_port disabled; telnet_port disabled; tcl_port disabled",
    "-c", `program ${BIN_NAME} ${startOf(board)} verify reset exit`,
  ],
  failed: /\*\* .* Failed \*\*/,
  noProbe: /open failed/,
  noChip: /init mode failed|unable to connect to the target|Unable to reset target/i,
};

const ST_FLASH: Programmer = {
  name: "st-flash",
  command: "st-flash",
  folders: [],
  // Some clone chips misreport the size of their flash.
  args: (board) => [
    "--reset",
    `--flash=${board.memory.flashBytes / 1024}k`,
    "write",
    BIN_NAME,
    startOf(board),
  ],
  failed: /Verification of flash failed/,
  noProbe: /Couldn't find any ST-Link|(Could not|Failed to) open USB device/,
  noChip: /Can ?not connect to target|Failed to connect to target|unknown chip id/i,
};

const CUBE = "STMicroelectronics/STM32Cube/STM32CubeProgrammer";

const CUBE_PROGRAMMER: Programmer = {
  name: "STM32CubeProgrammer",
  command: "STM32_Programmer_CLI",
  folders: [
    `${homedir()}/${CUBE}/bin`,
    `/Applications/${CUBE}/STM32CubeProgrammer.app/Contents/MacOs/bin`,
    `/Applications/${CUBE}/STM32CubeProgrammer.app/Contents/Resources/bin`,
    `C:/Program Files/${CUBE}/bin`,
  ],
  // prettier-ignore
  args: (board) => [
    "-c", "port=SWD", "mode=NORMAL", "reset=SWrst",
    "-w", BIN_NAME, startOf(board), "-v", "-rst",
  ],
  failed: /Error:/,
  noProbe: /No debug probe detected|DEV_CONNECT_ERR/,
  noChip: /No STM32 target found|Unable to get core ID/,
};

/** In order of preference: ST's own programmer may refuse a clone chip. */
export const PROGRAMMERS: readonly Programmer[] = [OPENOCD, ST_FLASH, CUBE_PROGRAMMER];
