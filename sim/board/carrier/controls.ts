import { Input, STICK_RANGE } from "../../../assembly/console/contract.ts";
import type { Board } from "../../../boards/board.ts";
import { readingOf } from "../../../boards/sticks.ts";
import type { Afio } from "../chip/afio.ts";
import type { Gpio } from "../chip/gpio.ts";
import type { Part } from "../chip/peripheral.ts";
import type { Timeline } from "../chip/timeline.ts";
import { Violation } from "../violation.ts";
import type { Pins, Wire } from "./pins.ts";

/** The buttons' capacitors read as presses for about 5 ms; this leaves a margin. */
const SETTLE_MS = 20;
const LIMIT_INPUTS = [Input.LimitLeft, Input.LimitRight];
/** The ADC's channels, from 0. */
const ANALOGUE_PINS = ["PA0", "PA1", "PA2", "PA3", "PA4", "PA5", "PA6", "PA7", "PB0", "PB1"];

interface Switch {
  wire: Wire;
  input: number;
  /** Only buttons have one. */
  name?: string;
}

/** What the player's hands work: the buttons, the limit switches and the sticks. */
export class Controls implements Part {
  state = {
    /** Input bits. */
    pressed: 0,
    pulledUpAt: [] as number[],
    /** The voltage of each axis, from 0 to 4095. */
    readings: [0, 1, 2, 3].map((axis) => readingOf(axis, 0)),
  };
  private readonly switches: Switch[];
  private readonly axes: Wire[];

  constructor(
    board: Board,
    pins: Pins,
    private readonly afio: Afio,
    private readonly time: Timeline,
  ) {
    const { buttons, limitSwitches = [], joystickAxes = [] } = board;
    this.switches = [
      ...buttons.map((pin, n) => ({ wire: pins.get(pin), input: 1 << n, name: `Button${n + 1}` })),
      ...limitSwitches.map((pin, n) => ({ wire: pins.get(pin), input: LIMIT_INPUTS[n] })),
    ];
    this.axes = joystickAxes.map((pin) => pins.get(pin));
  }

  moveSticks(values: readonly number[]): void {
    if (values.some((value) => !(Math.abs(value) <= STICK_RANGE))) {
      throw new RangeError(`A stick's axis runs from -${STICK_RANGE} to ${STICK_RANGE}.`);
    }
    this.state.readings = this.state.readings.map((_, axis) => readingOf(axis, values[axis] ?? 0));
  }

  readChannel(channel: number): number {
    const axis = this.axes.findIndex(({ pin }) => pin === ANALOGUE_PINS[channel]);
    if (axis < 0) throw new Violation(`ADC channel ${channel} is no joystick axis`);
    this.axes[axis].require("a joystick axis", "analogue");
    return this.state.readings[axis];
  }

  followPullUps(): void {
    const { pulledUpAt } = this.state;
    this.switches.forEach(({ wire }, index) => {
      const isPulledUp = wire.mode === "pulled up" && !this.afio.isOnJtag(wire.pin);
      pulledUpAt[index] = isPulledUp ? Math.min(pulledUpAt[index], this.time.now) : Infinity;
    });
  }

  /** A program may ignore the limit switches, so without a pull-up they only seem pressed. */
  readPort(port: Gpio): number {
    const { pressed, pulledUpAt } = this.state;
    const { now } = this.time;
    let levels = port.state.odr;
    this.switches.forEach(({ wire, input, name }, index) => {
      if (wire.port !== port) return;
      if (name && now < pulledUpAt[index] + SETTLE_MS) this.refuse(wire, name);
      if (pressed & input || pulledUpAt[index] === Infinity) levels &= ~(1 << wire.bit);
    });
    return levels;
  }

  private refuse(wire: Wire, name: string): never {
    if (this.afio.isOnJtag(wire.pin)) throw new Violation(`${name} (${wire.pin}) is still on JTAG`);
    wire.require(name, "pulled up");
    throw new Violation(
      `${name} is read within ${SETTLE_MS} ms of its pull-up coming on, and may seem pressed`,
    );
  }
}
