// The C and linker side of a board's description.
import { Input } from "../../assembly/console/contract.ts";
import type { Board, Pin } from "../../boards/board.ts";
import { savesOffsetOf } from "../../boards/memory.ts";
import { STICK } from "../../boards/sticks.ts";
import { header, hex, list, type Macros, upperSnake } from "./c-text.ts";
import { checkBoard, isUartRemapped, PinMode, type Wire, wiresOf } from "./wiring.ts";

const PORTS = ["PA", "PB", "PC"];
const pinInC = (pin: Pin): string => `${pin.slice(0, 2)}(${pin.slice(2)})`;
const isOnPortC = (pin: Pin): boolean => pin.startsWith("PC");

/** The values of a port's ODR, CRL and CRH. */
function registersOf(port: string, wires: Wire[]): number[] {
  const pins = Array.from({ length: 16 }, (_, bit) => wires.find(({ pin }) => pin === port + bit));
  const join = (fields: number[], bits: number): number =>
    fields.reduceRight((word, field) => (word << bits) | field, 0);
  const modes = pins.map((wire) => wire?.mode ?? PinMode.Floating);
  const levels = pins.map((wire) => Number(wire?.isHigh ?? false));
  return [join(levels, 1), join(modes.slice(0, 8), 4), join(modes.slice(8), 4)];
}

function pinMacros(board: Board): Macros {
  const { tft, buttons, leds = [], joystickAxes = [], limitSwitches = [] } = board;
  const wires = wiresOf(board);
  const usesPortC = wires.some(({ pin }) => isOnPortC(pin));
  const named: [string, Pin][] = [
    ...Object.entries(tft).map(([name, pin]): [string, Pin] => [`TFT_${name}`, pin]),
    ...leds.map((pin, index): [string, Pin] => [`LED${index + 1}`, pin]),
  ];
  return {
    ...Object.fromEntries(named.map(([name, pin]) => [`${upperSnake(name)}_PIN`, pinInC(pin)])),
    "FOR_EACH_PORT(DO)": PORTS.slice(0, usesPortC ? 3 : 2)
      .map((port, index) => `DO(${index}, ${registersOf(port, wires).map(hex).join(", ")})`)
      .join(" "),
    USES_PORT_C: Number(usesPortC),
    UART_IS_REMAPPED: Number(isUartRemapped(board)),
    "FOR_EACH_SWITCH(DO)": [
      ...buttons.map((pin, bit) => `DO(${pinInC(pin)}, ${bit})`),
      ...limitSwitches.map(
        (pin, side) => `DO(${pinInC(pin)}, ${Math.log2(Input.LimitLeft) + side})`,
      ),
    ].join(" "),
    HAS_SWITCH_ON_PORT_C: Number([...buttons, ...limitSwitches].some(isOnPortC)),
    ...(joystickAxes.length > 0 && { JOYSTICK_PINS: list(joystickAxes.map(pinInC)) }),
  };
}

/** It leaves out the panel's settings, which are an image's data. */
export function boardHeader(board: Board): string {
  checkBoard(board);
  const { panel, memory } = board;
  const setUp = panel.setUp.flatMap(([command, ...bytes]) => [command, bytes.length, ...bytes]);
  const stick = Object.entries(STICK).map(([name, value]) => [upperSnake(`stick_${name}`), value]);
  const macros: Macros = {
    CRYSTAL_HZ: board.crystalHz,
    FLASH_PAGE_BYTES: memory.pageBytes,
    ...pinMacros(board),
    ...Object.fromEntries(stick),
    PANEL_WIDTH: panel.width,
    PANEL_SCALE: panel.scale,
    PANEL_PIXEL_BYTES: panel.bytesPerPixel,
    PANEL_SET_UP: list(setUp.map(hex)),
  };
  return header("boards/", macros, `#include "drivers/gpio.h"`);
}

/** They are the same with either chip. compiler/link/ checks that an image fits its RAM. */
export function memoryRegions({ memory }: Board): string {
  const code = savesOffsetOf(memory);
  return `/* Generated from boards/. */
MEMORY
{
  CODE (rx) : ORIGIN = ${hex(memory.flashStart)}, LENGTH = ${code}
  SAVES (r) : ORIGIN = ${hex(memory.flashStart + code)}, LENGTH = ${memory.savePages * memory.pageBytes}
  RAM (rwx) : ORIGIN = ${hex(memory.ramStart)}, LENGTH = 64K
}
`;
}
