import type { Pin } from "../../../boards/board.ts";
import { Violation } from "../violation.ts";
import { Peripheral, type Register } from "./peripheral.ts";
import { AFIO, BASE, OFFSETS, RCC } from "./registers.ts";

/** The pins that JTAG keeps, for each SWJ_CFG that leaves SWD working. */
const JTAG_PINS = new Map<number, readonly Pin[]>([
  [0, ["PA15", "PB3", "PB4"]],
  [AFIO.MAPR_SWJ_CFG_NOJNTRST, ["PA15", "PB3"]],
  [AFIO.MAPR_SWJ_CFG_JTAGDISABLE, []],
]);

export class Afio extends Peripheral<{ mapr: number }> {
  readonly name = "AFIO";
  readonly base = BASE.AFIO;
  readonly offsets = OFFSETS.AFIO;
  override readonly clock = ["apb2enr", RCC.APB2ENR_AFIOEN] as const;
  onChange = (): void => {};
  readonly registers: Record<keyof typeof OFFSETS.AFIO, Register> = {
    MAPR: {
      modelled: AFIO.MAPR_SWJ_CFG | AFIO.MAPR_USART1_REMAP,
      read: () => {
        throw new Violation("AFIO_MAPR is read, but SWJ_CFG reads back undefined: write it whole");
      },
      write: (value) => {
        if (!JTAG_PINS.has(value & AFIO.MAPR_SWJ_CFG)) {
          throw new Violation("SWD is disabled, and the probe has no reset line to get back in");
        }
        this.state.mapr = value;
        this.onChange();
      },
    },
  };

  afterReset(): { mapr: number } {
    return { mapr: 0 };
  }

  isOnJtag(pin: Pin): boolean {
    return JTAG_PINS.get(this.state.mapr & AFIO.MAPR_SWJ_CFG)?.includes(pin) ?? false;
  }

  get isUartRemapped(): boolean {
    return (this.state.mapr & AFIO.MAPR_USART1_REMAP) !== 0;
  }

  get uartPins(): Record<"tx" | "rx", Pin> {
    return this.isUartRemapped ? { tx: "PB6", rx: "PB7" } : { tx: "PA9", rx: "PA10" };
  }
}
