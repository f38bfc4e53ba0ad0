// What a board's description asks of each pin, and whether the firmware can serve that.
import { BUTTON_COUNT } from "../../assembly/console/contract.ts";
import type { Board, Pin } from "../../boards/board.ts";
import { UserError } from "../user-error.ts";

/** A pin's CNF and MODE fields (RM0008, "Port bit configuration table"). */
export enum PinMode {
  Analogue = 0x0,
  SlowOutput = 0x2,
  Output = 0x3,
  Floating = 0x4,
  Pulled = 0x8,
  Peripheral = 0xb,
}

export interface Wire {
  pin: Pin;
  role: string;
  mode: PinMode;
  /** An output's first level, or the direction of an input's pull. */
  isHigh: boolean;
}

const ON_THE_CHIP = /^(P[AB](\d|1[0-5])|PC1[3-5])$/;
const SWD: readonly Pin[] = ["PA13", "PA14"];
const UART = { tx: "PA9", rx: "PA10" };
const REMAPPED_UART = { tx: "PB6", rx: "PB7" };
const TOP_HZ = 72e6;

export const isUartRemapped = ({ uart }: Board): boolean => uart.tx === REMAPPED_UART.tx;

export function wiresOf(board: Board): Wire[] {
  const { tft, uart, buttons, leds = [], joystickAxes = [], limitSwitches = [] } = board;
  const wire = (pin: Pin, role: string, mode: PinMode, isHigh = false): Wire => ({
    pin,
    role,
    mode,
    isHigh,
  });
  return [
    wire(tft.clock, "the TFT's clock", PinMode.Peripheral),
    wire(tft.data, "the TFT's data", PinMode.Peripheral),
    wire(tft.reset, "the TFT's reset", PinMode.Output),
    wire(tft.dataCommand, "the TFT's D/C", PinMode.Output, true),
    wire(tft.chipSelect, "the TFT's CS", PinMode.Output, true),
    wire(tft.backlight, "the TFT's backlight", PinMode.Output),
    wire(uart.tx, "the UART's TX", PinMode.Peripheral, true),
    wire(uart.rx, "the UART's RX", PinMode.Pulled, true),
    ...buttons.map((pin, n) => wire(pin, `Button${n + 1}`, PinMode.Pulled, true)),
    ...limitSwitches.map((pin, n) => wire(pin, `limit switch ${n + 1}`, PinMode.Pulled, true)),
    ...leds.map((pin, n) => wire(pin, `LED${n + 1}`, PinMode.SlowOutput, n > 0)),
    ...joystickAxes.map((pin, n) => wire(pin, `stick axis ${n + 1}`, PinMode.Analogue)),
  ];
}

function objectionTo(wire: Wire, board: Board, wires: Wire[]): string | false {
  const { pin, mode } = wire;
  const first = wires.find((other) => other.pin === pin)!;
  const uart = isUartRemapped(board) ? REMAPPED_UART : UART;
  if (!ON_THE_CHIP.test(pin)) return "the chip has PA0-PA15, PB0-PB15 and PC13-PC15";
  if (SWD.includes(pin)) return "the ST-Link needs PA13 and PA14";
  if (first !== wire) return `it is ${first.role} already`;
  if ((pin === board.tft.clock && pin !== "PA5") || (pin === board.tft.data && pin !== "PA7")) {
    return "the firmware drives SPI1, with its clock on PA5 and its data on PA7";
  }
  if ((pin === board.uart.tx && pin !== uart.tx) || (pin === board.uart.rx && pin !== uart.rx)) {
    return "USART1 sends on PA9 and receives on PA10, or on PB6 and PB7";
  }
  if (mode === PinMode.Analogue && !/^PA[0-7]$/.test(pin)) return "sticks are read on PA0-PA7";
  return mode === PinMode.Output && pin.startsWith("PC") && "port C's drivers are too weak";
}

/** Fails, naming the pin or the figure, unless the firmware can serve this description. */
export function checkBoard(board: Board): void {
  const refuse = (what: string): never => {
    throw new UserError(`Board ${board.name}: ${what}.`);
  };
  const wires = wiresOf(board);
  for (const wire of wires) {
    const objection = objectionTo(wire, board, wires);
    if (objection) refuse(`${wire.pin} cannot be ${wire.role}: ${objection}`);
  }
  const limits = { buttons: BUTTON_COUNT, limitSwitches: 2, leds: 2, joystickAxes: 4 };
  for (const [name, most] of Object.entries(limits)) {
    const extra = board[name as keyof typeof limits]?.[most];
    if (extra) refuse(`${extra} is one too many: ${name} takes at most ${most} pins`);
  }

  const { crystalHz, memory, panel } = board;
  if (TOP_HZ % crystalHz !== 0 || crystalHz < 4.5e6 || crystalHz > 16e6) {
    refuse(`the PLL cannot make 72 MHz of a ${crystalHz / 1e6} MHz crystal`);
  }
  if (memory.savePages !== 2 || memory.pageBytes !== 1024) refuse("saves take two pages of 1 KB");
  if (panel.height !== 160 * panel.scale || panel.width > 128 * panel.scale) {
    refuse("the panel must show 160 rows and at most 128 columns, at its scale");
  }
}
