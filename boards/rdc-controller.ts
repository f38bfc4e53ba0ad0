import type { Board } from "./board.ts";
import { ST7735 } from "./st7735.ts";
import { ST7789 } from "./st7789.ts";

/** The 2026 RDC Controller. Its STM32F103C6 image also runs on the larger C8. */
export const RDC_CONTROLLER: Board = {
  name: "rdc-controller",
  title: "RDC Controller, 128x160 ST7735",
  crystalHz: 8_000_000,
  memory: {
    flashStart: 0x08000000,
    flashBytes: 32 * 1024,
    pageBytes: 1024,
    savePages: 2,
    ramStart: 0x20000000,
    ramBytes: 10 * 1024,
  },
  buttons: ["PA9", "PA8", "PB15", "PB14", "PB5", "PB4", "PB3", "PA15"],
  // From the silkscreen. The places of 4 and 5 are those that the other six leave.
  pads: {
    left: { north: 4, west: 2, east: 3, south: 1 },
    right: { north: 8, west: 6, east: 7, south: 5 },
  },
  tft: {
    clock: "PA5",
    data: "PA7",
    reset: "PB10",
    dataCommand: "PB11",
    chipSelect: "PB12",
    backlight: "PB13",
  },
  leds: ["PB9", "PB8"],
  uart: { tx: "PB6", rx: "PB7" },
  joystickAxes: ["PA0", "PA1", "PA2", "PA3"],
  limitSwitches: ["PA12", "PA11"],
  panel: ST7735,
};

export const RDC_CONTROLLER_ST7789: Board = {
  ...RDC_CONTROLLER,
  name: "rdc-controller-st7789",
  title: "RDC Controller, 240x320 ST7789",
  panel: ST7789,
};
