import type { Board } from "./board.ts";
import { ST7735 } from "./st7735.ts";

/** A plain Blue Pill (STM32F103C8) with an ST7735 module and eight buttons to ground. */
export const BLUE_PILL: Board = {
  name: "blue-pill",
  title: "Home-made Blue Pill board, 128x160 ST7735",
  crystalHz: 8_000_000,
  memory: {
    flashStart: 0x08000000,
    flashBytes: 64 * 1024,
    pageBytes: 1024,
    savePages: 2,
    ramStart: 0x20000000,
    ramBytes: 20 * 1024,
  },
  buttons: ["PB12", "PB13", "PB14", "PB15", "PB6", "PB7", "PB8", "PB9"],
  tft: {
    clock: "PA5",
    data: "PA7",
    reset: "PB0",
    dataCommand: "PB1",
    chipSelect: "PA4",
    backlight: "PA3",
  },
  leds: ["PC13"],
  uart: { tx: "PA9", rx: "PA10" },
  panel: ST7735,
};
