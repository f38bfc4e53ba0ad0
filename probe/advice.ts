// What to do about each way in which work through the probe can fail, whichever command met it.
import type { Cause } from "./failure.ts";

/** The first line names the cause. An indented line is a command to copy. */
type Advice = readonly string[];

const WIRING = [
  "Connect three wires, SWDIO, SWCLK and GND, from the probe to the board's four-pin header.",
  "Switch the board on. It runs on its own battery, and must get no power from the probe.",
];
const BOOT0 =
  "Move the Blue Pill's BOOT0 jumper to 1, switch off and on, and try again. Then move it back, and switch off and on again.";
const CLOSE_OTHERS =
  "Close whatever else uses the probe: a debug session in VS Code, STM32CubeProgrammer, another terminal, or a browser tab.";
const WINDOWS_DRIVER = "install ST's USB driver, STSW-LINK009 from st.com";
const STEADY_POWER = "Charge the battery, use short wires, and flash again.";

const UDEV_RULE = `SUBSYSTEM=="usb", ATTR{idVendor}=="0483", ATTR{idProduct}=="37[45]?", TAG+="uaccess"`;

const UNLOCK = [
  "Unlocking erases all of the flash, the saves included, so it is never done for you. To unlock, run one of:",
  `  openocd -f interface/stlink.cfg -c "set CPUTAPID 0" -f target/stm32f1x.cfg -c "init; reset halt; stm32f1x unlock 0; exit"`,
  "  STM32_Programmer_CLI -c port=SWD -ob RDP=0xA5",
  "Then switch the board off and on, and try again.",
];

export const ADVICE: Readonly<Record<Cause, Advice>> = {
  "no-usb-package": [
    `The built-in driver needs the optional package "usb", which is missing or cannot load here.`,
    "Install again with optional packages:",
    "  npm install --include=optional",
    "The simulator's page reaches the probe without it, in Chrome or Edge.",
  ],
  "broken-install": [
    "A programmer is installed, but cannot run: its installation is broken or too old.",
    "Reinstall it, or do without it by adding --with built-in.",
  ],
  "no-probe": [
    "No ST-Link probe was found.",
    `Plug one into USB, with no hub between. On Windows, ${WINDOWS_DRIVER}, and work outside WSL, which sees no USB.`,
    ...WIRING,
  ],
  unknown: [
    "The image could not be written and verified, for a reason that is not known here.",
    "Plug the probe in again, switch the board off and on, and flash again. If that fails, try another programmer.",
  ],
  "other-probe": [
    "The built-in driver knows the ST-Link V2 and V2-1 only, and this probe is another model.",
    "With it, only the flash command works, once OpenOCD or STM32CubeProgrammer is installed. For all else, use a V2.",
  ],
  "probe-busy": ["Another program has the ST-Link probe open.", CLOSE_OTHERS],
  "no-access": [
    "The ST-Link probe is there, but you may not open it.",
    CLOSE_OTHERS,
    `On Windows, ${WINDOWS_DRIVER}. On Linux, add this udev rule. Then plug the probe in again.`,
    `  echo '${UDEV_RULE}' | sudo tee /etc/udev/rules.d/60-st-link.rules`,
  ],
  "no-driver": [
    "The ST-Link probe is there, but its USB driver is missing.",
    `On Windows, ${WINDOWS_DRIVER}, which sets up WinUSB. Then plug the probe in again.`,
  ],
  "old-firmware": [
    "The ST-Link probe's own firmware is too old for this programmer.",
    "Upgrade it with STSW-LINK007 from st.com. The built-in driver (--with built-in) takes any from J11 on.",
  ],
  "probe-silent": [
    "The ST-Link probe does not answer as it should.",
    "Unplug it, plug it in again with no hub between, and try again.",
  ],
  "no-chip": [
    "The ST-Link probe works, but the chip does not answer.",
    ...WIRING,
    `If the wires are right, an earlier program may sleep or have turned SWD off. ${BOOT0}`,
  ],
  "no-power": [
    "The ST-Link probe works, but it sees no power on the board, and the chip does not answer.",
    ...WIRING,
    "ST's own white probe must also sense the board's supply on its pin 1 (VAPP), which gives no power.",
  ],
  "no-halt": ["The chip answers, but it could not be reset and halted.", BOOT0],
  "wrong-chip": [
    "The chip is not one that this programmer knows as an STM32F103C6 or C8.",
    "Check that the probe is wired to the controller and to no other board. ST's programmer refuses some clone chips, which the built-in driver and OpenOCD take.",
  ],
  "no-room": [
    "The chip has less flash than this image was made for.",
    "Read the chip's marking (a C4 has 16 KB, a C6 32 and a C8 64), and choose a board that matches it. Only a C8 takes --chip c8.",
  ],
  "lost-probe": [
    "The ST-Link probe was unplugged, or stopped answering, part of the way through.",
    "Plug it in again and try again. The saves are not touched.",
  ],
  "lost-chip": [
    "The chip stopped answering part of the way through.",
    "Check the wires, the USB plug and the battery, which may switch itself off under a light load, and try again. The saves are not touched.",
  ],
  "erase-failed": [
    "The chip's flash could not be erased.",
    STEADY_POWER,
    "If it fails again, the chip is probably protected.",
    ...UNLOCK,
  ],
  "write-failed": [
    "The chip's flash could not be written.",
    STEADY_POWER,
    "If it fails again, try another programmer, and then another Blue Pill.",
  ],
  mismatch: [
    "What was read back from the chip differs from the image.",
    STEADY_POWER,
    "If it always differs at the same address, the flash is worn out: replace the Blue Pill.",
  ],
  protected: [
    "The chip is protected against reading or writing, as some Blue Pills are sold.",
    ...UNLOCK,
    `If it stays protected, run OpenOCD's command with "flash protect 0 0 last off" in place of "stm32f1x unlock 0".`,
  ],
  "no-log": [
    "The program on the board has no log that this version can read.",
    "Flash the board with this version, and try again. The saves are kept.",
  ],
  "probe-gone": [
    "The ST-Link probe was unplugged, or stopped answering.",
    "The board goes on without it. To follow it again, plug the probe in and start again.",
  ],
  "board-gone": [
    "The board was switched off, or a wire to the probe has come loose.",
    "Check the three wires, and the battery, which may switch itself off under a light load. Then start again.",
  ],
};
