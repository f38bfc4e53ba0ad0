import type { Pads } from "./pads.ts";

/** A pin as ST names it, such as `PA9`. */
export type Pin = `P${"A" | "B" | "C"}${number}`;

/** A controller command and its parameter bytes. */
export type PanelCommand = readonly [command: number, ...parameters: number[]];

export interface Panel {
  controller: "ST7735" | "ST7789";
  width: number;
  height: number;
  /** Panel pixels across one pixel of the game's screen. */
  scale: number;
  /** Where the visible window begins in the controller's RAM. */
  columnOffset: number;
  rowOffset: number;
  /** In place of `rowOffset` when the picture is turned over, if that differs. */
  upsideDownRowOffset?: number;
  /** The module's pins are at the bottom of the picture. */
  isUpsideDown?: boolean;
  /** The module takes blue first. */
  isBgr?: boolean;
  /** The glass shows true colours only with the controller's inversion on. */
  isInverted?: boolean;
  /** 2 is RGB565, high byte first; 3 is red, green and blue, six bits each, left-aligned. */
  bytesPerPixel: 2 | 3;
  spiHz: number;
  /** Sent after the reset and Sleep Out, each with its wait. Display On follows the first picture. */
  setUp: readonly PanelCommand[];
}

export interface MemoryMap {
  flashStart: number;
  flashBytes: number;
  pageBytes: number;
  /** The last pages of flash hold saves and no code. */
  savePages: number;
  /** Where they begin instead, if a larger chip has more flash after them. See chips.ts. */
  savesOffset?: number;
  ramStart: number;
  ramBytes: number;
}

export interface Board {
  /** Names the board on the command line and under `build/`. */
  name: string;
  /** Names it to a person. */
  title?: string;
  crystalHz: number;
  memory: MemoryMap;
  /** Button1 first. Each is low when pressed and needs the internal pull-up. */
  buttons: readonly Pin[];
  /** The number of the button at each place, if the board fixes that. */
  pads?: Pads<number>;
  /** The clock and the data are SPI1's: PA5 and PA7. */
  tft: Record<"clock" | "data" | "reset" | "dataCommand" | "chipSelect" | "backlight", Pin>;
  /** Up to two, lit when low. The first beats, and the second shows trouble. */
  leds?: readonly Pin[];
  /** USART1's: PA9 and PA10, or PB6 and PB7. */
  uart: Record<"tx" | "rx", Pin>;
  /** X and Y of the first stick, then of the second, if there are any. See sticks.ts. */
  joystickAxes?: readonly Pin[];
  /** Left, then right. They are wired like the buttons. */
  limitSwitches?: readonly Pin[];
  panel: Panel;
}
