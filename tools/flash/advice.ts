// What to do about each way in which flashing can fail.

const WIRING = `Connect the probe's SWDIO, SWCLK and GND to the board's four-pin header, and switch the board on.
Connect 3V3 only if the board has no power of its own, and never 5 V.`;

export const NO_PROGRAMMER = `Flashing needs OpenOCD, st-flash or STM32CubeProgrammer, and none is installed.
  Debian:  sudo apt-get install openocd
  macOS:   brew install open-ocd
  Windows: install STM32CubeProgrammer from st.com`;

export const NO_PROBE = `No ST-Link probe was found. Plug one into USB, and close any program that is using it.
${WIRING}`;

export const NO_PERMISSION = `The ST-Link probe is there, but you may not open it.
On Debian, run "sudo adduser $USER plugdev", log in again and plug the probe in again.`;

export const NO_CHIP = `The ST-Link probe works, but the chip does not answer.
${WIRING}
If it still fails, move the Blue Pill's BOOT0 jumper to 1, switch off and on, flash,
then move it back and switch off and on again.`;

export const NO_IMAGE = `To get one, install Arm's GCC (Debian: gcc-arm-none-eabi and libnewlib-arm-none-eabi) and run
"npm run flash" in a checkout of rdc-tetris. A tarball from "npm pack" there carries the images too.`;
