// The C side of facts that have their one source in boards/, sim/console/art/ and assembly/console/contract.ts.
import { LARGE_FONT } from "../../sim/console/art/large-font.ts";
import { PALETTE_565, PALETTE_RGB } from "../../sim/console/art/palette.ts";
import { CELL_RIM, PATTERNS } from "../../sim/console/art/patterns.ts";
import type { Sheet } from "../../sim/console/art/sheet.ts";
import { SMALL_FONT } from "../../sim/console/art/small-font.ts";
import * as contract from "../../assembly/console/contract.ts";
import type { Board, MemoryMap, Panel, Pin } from "../../boards/board.ts";
import { panelSettings } from "../../boards/cures.ts";
import { UserError } from "../../sim/console/user-error.ts";
import { codeBytesOf } from "./files.ts";

type Macros = Record<string, string | number>;

function header(source: string, macros: Macros, includes: string[] = []): string {
  return [
    `// Generated from ${source}.`,
    "#pragma once",
    ...includes.map((file) => `#include "${file}"`),
    ...Object.entries(macros).map(([name, value]) => `#define ${name} ${value}`),
    "",
  ].join("\n");
}

const hex = (value: number): string => `0x${value.toString(16).toUpperCase()}`;
const list = (items: readonly (string | number)[]): string => `{${items.join(", ")}}`;
const upperSnake = (name: string): string => name.replace(/([a-z])([A-Z])/g, "$1_$2").toUpperCase();

function contractHeader(): string {
  const macros: Macros = {};
  for (const [name, value] of Object.entries(contract)) {
    if (typeof value === "number") macros[name] = value;
    else {
      for (const [member, number] of Object.entries(value)) {
        if (typeof number === "number") macros[upperSnake(`${name}_${member}`)] = number;
      }
    }
  }
  return header("assembly/console/contract.ts", macros);
}

function pinInC(pin: Pin): string {
  const match = /^(P[AB])(\d|1[0-5])$/.exec(pin);
  if (!match) throw new UserError(`The firmware can use PA0-PA15 and PB0-PB15, but not ${pin}.`);
  return `${match[1]}(${match[2]})`;
}

function boardHeader({ panel, memory, ...board }: Board): string {
  const namedPins: [string, Pin][] = [
    ...Object.entries(board.tft).map(([name, pin]): [string, Pin] => [`TFT_${name}`, pin]),
    ...(board.leds ?? []).map((pin, index): [string, Pin] => [`LED${index + 1}`, pin]),
    ["UART_TX", board.uart.tx],
  ];
  const setUp = panel.setUp.flatMap(([command, ...bytes]) => [command, bytes.length, ...bytes]);
  const macros: Macros = {
    CRYSTAL_HZ: board.crystalHz,
    FLASH_PAGE_BYTES: memory.pageBytes,
    SAVE_PAGES: memory.savePages,
    ...Object.fromEntries(namedPins.map(([name, pin]) => [`${upperSnake(name)}_PIN`, pinInC(pin)])),
    "FOR_EACH_BUTTON(DO)": board.buttons.map((pin, bit) => `DO(${bit}, ${pinInC(pin)})`).join(" "),
    JOYSTICK_PINS: list((board.joystickAxes ?? []).map(pinInC)),
    PANEL_WIDTH: panel.width,
    PANEL_SCALE: panel.scale,
    PANEL_SETTINGS: list([...panelSettings(panel)]),
    PANEL_PIXEL_BYTES: panel.bytesPerPixel,
    PANEL_SET_UP: list(setUp.map(hex)),
  };
  return header("boards/", macros, ["drivers/gpio.h"]);
}

/** The macro named after the sheet initialises a `Sheet` of firmware/hal.c. */
function sheetMacros(name: string, { width, height, firstCode, pictures }: Sheet): Macros {
  const isInked = Array.from({ length: height }, (_, y) => pictures.some((rows) => rows[y] !== 0));
  const [top, bottom] = [isInked.indexOf(true), isInked.lastIndexOf(true) + 1];
  const stored = pictures.flatMap((rows) => rows.slice(top, bottom));
  const bytes = `(const uint8_t[])${list(stored.map(hex))}`;
  return {
    [`${name}_WIDTH`]: width,
    [`${name}_HEIGHT`]: height,
    [name]: list([width, height, firstCode, pictures.length, top, bottom - top, bytes]),
  };
}

function artHeader({ bytesPerPixel }: Panel): string {
  // The panel wants the high byte first, and the chip keeps the low byte first.
  const palette = (bytesPerPixel === 2 ? PALETTE_565 : PALETTE_RGB).map((colour) => {
    const bytes = Buffer.alloc(4);
    bytes.writeUIntBE(colour, 0, bytesPerPixel);
    return hex(bytes.readUInt32LE());
  });
  return header("sim/console/art/", {
    PALETTE: list(palette),
    CELL_RIM,
    ...sheetMacros("PATTERNS", PATTERNS),
    ...sheetMacros("LARGE_FONT", LARGE_FONT),
    ...sheetMacros("SMALL_FONT", SMALL_FONT),
  });
}

function memoryRegions(memory: MemoryMap): string {
  const code = codeBytesOf(memory);
  return `/* Generated from boards/. */
MEMORY
{
  CODE (rx) : ORIGIN = ${hex(memory.flashStart)}, LENGTH = ${code}
  SAVES (r) : ORIGIN = ${hex(memory.flashStart + code)}, LENGTH = ${memory.flashBytes - code}
  RAM (rwx) : ORIGIN = ${hex(memory.ramStart)}, LENGTH = ${memory.ramBytes}
}
`;
}

/** The text of each file that the firmware includes, by name. */
export function generatedFiles(board: Board): Record<string, string> {
  return {
    "contract.h": contractHeader(),
    "board.h": boardHeader(board),
    "art.h": artHeader(board.panel),
    "memory.ld": memoryRegions(board.memory),
  };
}
