import type { Pin } from "../../../boards/board.ts";
import type { Gpio, Level, PinMode } from "../chip/gpio.ts";
import { megahertz } from "../chip/rcc.ts";
import { Violation } from "../violation.ts";

const PINS_PER_PORT = 16;

/** One of the chip's pins, as the board sees it. */
export class Wire {
  constructor(
    readonly pin: Pin,
    readonly port: Gpio,
    readonly bit: number,
  ) {}

  get mode(): PinMode {
    return this.port.mode(this.bit);
  }

  get outputHz(): number {
    return this.port.outputHz(this.bit);
  }

  get level(): Level {
    if (this.mode !== "output") return undefined;
    return this.port.isHigh(this.bit) ? "high" : "low";
  }

  /** Fails unless the pin has this mode and is set to drive a signal this fast. */
  require(role: string, wanted: PinMode, hz = 0): void {
    const { mode, pin } = this;
    if (mode !== wanted) {
      throw new Violation(`Wrong pin mode: ${role} (${pin}) is ${mode}, not ${wanted}`);
    }
    if (this.outputHz < hz) {
      throw new Violation(`Wrong pin mode: ${role} (${pin}) is too slow for ${megahertz(hz)}`);
    }
  }
}

export class Pins {
  readonly all: readonly Wire[];
  private readonly byName: Map<Pin, Wire>;

  constructor(ports: readonly Gpio[]) {
    this.all = ports.flatMap((port) =>
      Array.from(
        { length: PINS_PER_PORT },
        (_, bit) => new Wire(`P${port.letter}${bit}`, port, bit),
      ),
    );
    this.byName = new Map(this.all.map((wire) => [wire.pin, wire]));
  }

  get(pin: Pin): Wire {
    const wire = this.byName.get(pin);
    if (!wire) throw new Violation(`${pin} is not modelled`);
    return wire;
  }
}
