import { Violation } from "../violation.ts";
import { Peripheral, type Register } from "./peripheral.ts";
import { megahertz } from "./rcc.ts";
import { ADC, BASE, OFFSETS, RCC } from "./registers.ts";

const MAX_HZ = 14e6;
const POWER_UP_MS = 0.001;
/** At the shortest sampling time, the only one modelled. */
const CONVERSION_CYCLES = 14;
const STICK_AT_REST = 2048;
/** One bit of noise: a seed must not count on more. */
const NOISE_LEVELS = 2;

interface State {
  stableAt: number;
  doneAt: number;
  channel: number;
  result: number;
}

/** ADC1, making single conversions of the joysticks. */
export class Adc extends Peripheral<State> {
  readonly name = "ADC1";
  readonly base = BASE.ADC1;
  readonly offsets = OFFSETS.ADC;
  override readonly clock = ["apb2enr", RCC.APB2ENR_ADC1EN] as const;
  readonly registers: Record<keyof typeof OFFSETS.ADC, Register> = {
    SR: { read: () => (this.chip.time.reached(this.state.doneAt) ? ADC.SR_EOC : 0) },
    CR2: {
      modelled: ADC.CR2_ADON,
      read: () => (this.isOn ? ADC.CR2_ADON : 0),
      write: (value) => {
        if (!value) this.state.stableAt = Infinity;
        else if (this.isOn) this.convert();
        else this.state.stableAt = this.chip.time.now + POWER_UP_MS;
      },
    },
    SQR3: { modelled: ADC.SQR3_SQ1, write: (value) => (this.state.channel = value) },
    DR: {
      read: () => {
        const { state, chip } = this;
        if (chip.time.now < state.doneAt) throw new Violation("ADC1_DR is read before EOC is set");
        state.doneAt = Infinity;
        chip.time.changed();
        return state.result;
      },
    },
  };

  afterReset(): State {
    return { stableAt: Infinity, doneAt: Infinity, channel: 0, result: 0 };
  }

  private get isOn(): boolean {
    return this.state.stableAt < Infinity;
  }

  private convert(): void {
    const { board, rcc, time, wiring } = this.chip;
    const { state } = this;
    const pin = `PA${state.channel}` as const;
    if (rcc.adcHz > MAX_HZ)
      throw new Violation(`The ADC clock is too fast: ${megahertz(rcc.adcHz)}`);
    if (time.now < state.stableAt) throw new Violation("The ADC converts before it has powered up");
    if (!board.joystickAxes.includes(pin)) {
      throw new Violation(`ADC channel ${state.channel} is no joystick axis`);
    }
    wiring.require(pin, "a joystick axis", "analogue");
    state.doneAt = time.now + (1000 * CONVERSION_CYCLES) / rcc.adcHz;
    state.result = STICK_AT_REST + this.chip.noise().below(NOISE_LEVELS);
  }
}
