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
  ramStart: number;
  ramBytes: number;
}

export interface Board {
  /** Names the board on the command line and under `build/`. */
  name: string;
  crystalHz: number;
  memory: MemoryMap;
  /** Button1 first. Each is low when pressed and needs the internal pull-up. */
  buttons: readonly Pin[];
  tft: Record<"clock" | "data" | "reset" | "dataCommand" | "chipSelect" | "backlight", Pin>;
  /** Lit when low. */
  leds: readonly Pin[];
  uart: Record<"tx" | "rx", Pin>;
  /** Analogue inputs, whose noise seeds the game. */
  joystickAxes: readonly Pin[];
  panel: Panel;
}
