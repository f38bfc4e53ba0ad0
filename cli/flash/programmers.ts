// The programs that can write the chip, and what their messages mean. OpenOCD's and st-flash's are
// those in their code; ST's programmer has no public source, so its are from its users' reports.
import type { Cause } from "../../probe/failure.ts";
import { cubeFolders } from "./cube-folders.ts";

export const IMAGE_NAME = "firmware.bin";
const FLASH_START = 0x08000000;

export interface Destination {
  address: number;
  /** The size of the flash, in place of what the chip says: some clones misreport it. */
  flashBytes?: number;
}

/** A program that can write the chip through an ST-Link. */
export interface Programmer {
  name: string;
  command: string;
  /** How to get it. */
  install: string;
  /** Where it may be installed without being on the PATH. */
  folders(): string[];
  /**
   * Writes the image, erasing only the pages it covers, then verifies it and resets the chip
   * without the reset line. The program runs in the image's folder, so no path needs quoting.
   */
  args(to: Destination): string[];
  /** Output that means failure even if the exit code says otherwise. */
  failed: RegExp;
  /** The first that matches counts: one fault often brings on the messages of the later ones. */
  errors: Errors;
}

type Errors = readonly (readonly [RegExp, Cause])[];

/** From the system's loader and from libusb, whichever program they serve. */
// prettier-ignore
const COMMON_ERRORS: Errors = [
  [/error while loading shared libraries|symbol lookup error|Library not loaded|Bad CPU type|version `\S+' not found/, "broken-install"],
  [/LIBUSB_ERROR_(NOT_SUPPORTED|NOT_FOUND)/, "no-driver"],
  [/LIBUSB_ERROR_ACCESS|requires write access|errno=13/, "no-access"],
  [/LIBUSB_ERROR_BUSY/, "probe-busy"],
  [/LIBUSB_ERROR_NO_DEVICE/, "lost-probe"],
];

const startOf = ({ address }: Destination): string => `0x${address.toString(16).padStart(8, "0")}`;

const OPENOCD: Programmer = {
  name: "OpenOCD",
  command: "openocd",
  install: `Get it with "sudo apt-get install openocd" or "brew install open-ocd", or from openocd.org.`,
  folders: () => [],
  // prettier-ignore
  args: (to) => [
    "-f", "interface/stlink.cfg",
    // Clone chips have another debug port ID, and 0 accepts any.
    "-c", "set CPUTAPID 0",
    ...(to.flashBytes ? ["-c", `set FLASH_SIZE ${to.flashBytes}`] : []),
    "-f", "target/stm32f1x.cfg",
    "-c", "reset_config none",
    "-c", "gdb_port disabled; telnet_port disabled; tcl_port disabled",
    // Where there is no flash, `program` only warns, and then crashes the chip as it verifies.
    ...(to.flashBytes ? [] : ["-c", `init; flash read_bank 0 first-word.bin ${to.address - FLASH_START} 4`]),
    "-c", `program ${IMAGE_NAME} ${startOf(to)} verify reset exit`,
  ],
  failed: /\*\* .* Failed \*\*/,
  // prettier-ignore
  errors: [
    ...COMMON_ERRORS,
    [/Can't find \S+\.(cfg|tcl)|invalid command name|debug (adapter|interface) was not found|Debug Adapter has to be specified|libusb_init\(\) failed/, "broken-install"],
    // It tells of a failed claim only when debugging, and otherwise gives up with no reason.
    [/claim interface failed|clock speed \d+ kHz\s+in procedure/, "probe-busy"],
    [/open failed|no ST-LINK detected/, "no-probe"],
    [/read version failed|libusb_get_pid failed|LIBUSB_ERROR_(TIMEOUT|PIPE|IO|OVERFLOW)/, "probe-silent"],
    [/version does(n't| not) support|not supported in current STLink FW|mode \(transport\) not supported/, "old-firmware"],
    [/voltage may be too low[^]*init mode failed/, "no-power"],
    [/init mode failed|unable to connect to the target/, "no-chip"],
    [/cannot close the STLINK/, "lost-probe"],
    [/device protected|is (write.)?protected|Device Security Bit Set/i, "protected"],
    [/Cannot identify target|UNEXPECTED idcode|PARTNO \S+ is unrecognized/, "wrong-chip"],
    [/no flash bank found|out of range of the flash bank/, "no-room"],
    [/jtag status contains invalid mode value|Previous state query failed|Polling target \S+ failed|examination failed|not examined yet/i, "lost-chip"],
    [/Unable to reset target|timed out while waiting for target halted|not halted/i, "no-halt"],
    [/failed erasing sectors|flash (memory )?not erased|timed out waiting for flash/, "erase-failed"],
    [/Verify Failed|checksum mismatch/, "mismatch"],
    [/error writing to flash|flash write (algorithm|failed)|waiting for algorithm/, "write-failed"],
    [/auto_probe failed|Failed to (read|write) memory/, "lost-chip"],
  ],
};

const ST_FLASH: Programmer = {
  name: "st-flash",
  command: "st-flash",
  install: `Get it with "sudo apt-get install stlink-tools" or "brew install stlink".`,
  folders: () => [],
  args: (to) => [
    "--reset",
    ...(to.flashBytes ? [`--flash=${to.flashBytes / 1024}k`] : []),
    "write",
    IMAGE_NAME,
    startOf(to),
  ],
  failed: /Verification of flash failed/,
  // prettier-ignore
  errors: [
    ...COMMON_ERRORS,
    // From version 1.8 it knows no chip without the files in its folder "chips".
    [/chips: No such file|failed to init libusb|invalid command line/, "broken-install"],
    [/access error|libusb error: -3\b|Error -3 /, "no-access"],
    [/libusb error: -(5|12)\b|Error -(5|12) /, "no-driver"],
    [/unable to claim|libusb_(claim_interface|set_configuration)\(\) failed|Error -6 /, "probe-busy"],
    [/Couldn't find \w+ ST-Link|(Could not|Failed to) open (USB|stlink) device/, "no-probe"],
    [/send_recv|Failed to exit DFU mode|unable to read version/, "probe-silent"],
    [/Target voltage .* too low/, "no-power"],
    [/unknown chip id! 0x[0-9a-f]{3}\b|unknown coreid|Invalid flash type/, "wrong-chip"],
    [/Can ?not connect to target|Failed to (connect to target|enter SWD|read core_id)|unknown chip id|Could not find chip id/i, "no-chip"],
    [/write protected|Failed to unlock flash|Flash unlock failed/, "protected"],
    [/Unknown memory region|Invalid flash address|addr too high/, "no-room"],
    [/Failed to erase/, "erase-failed"],
    [/Verification of flash failed/, "mismatch"],
    [/flash.loader|Flash programming error|Write error/i, "write-failed"],
    [/Failed to (halt the core|reset device|get Core's status)|Soft reset failed/, "no-halt"],
  ],
};

const CUBE: Programmer = {
  name: "STM32CubeProgrammer",
  command: "STM32_Programmer_CLI",
  install: "Get it from st.com, or with ST's extension for VS Code.",
  folders: cubeFolders,
  // prettier-ignore
  args: (to) => [
    "-c", "port=SWD", "mode=NORMAL", "reset=SWrst",
    "-w", IMAGE_NAME, startOf(to), "-v", "-rst",
  ],
  failed: /Error:/,
  // prettier-ignore
  errors: [
    ...COMMON_ERRORS,
    [/Flash loader cannot be loaded|Unable to list supported devices|Database/i, "broken-install"],
    [/Old ST-LINK firmware|firmware upgrade required/i, "old-firmware"],
    [/DEV_CONNECT_ERR/, "probe-busy"],
    [/No debug probe detected|No ST-?LINK detected|DEV_NO_STLINK/i, "no-probe"],
    [/DEV_USB_COMM_ERR/, "probe-silent"],
    [/Voltage\s*: 0[.,][^]*(No STM32 target found|Unable to get core ID)/, "no-power"],
    [/No STM32 target found|Unable to get core ID|DEV_NO_DEVICE|DEV_TARGET_(CMD_ERR|HELD_UNDER_RESET)/, "no-chip"],
    [/DEV_TARGET_(NOT_HALTED|RESET_ERR)/, "no-halt"],
    [/Cannot identify the device|DEV_UNKNOWN_MCU_TARGET|not a genuine/i, "wrong-chip"],
    [/read.?out protection|\bRDP\b|(write|read).protected|Data read failed/i, "protected"],
    [/exceeds memory limits|bigger than the flash/i, "no-room"],
    [/failed to erase|erase operation failed/i, "erase-failed"],
    [/Data mismatch|verification failed/i, "mismatch"],
    [/failed to download/i, "write-failed"],
  ],
};

/** By their names for `--with`, in order of preference: ST's own may refuse a clone chip. */
export const PROGRAMMERS = { openocd: OPENOCD, "st-flash": ST_FLASH, cube: CUBE };
