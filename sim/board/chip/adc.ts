import { Violation } from "../violation.ts";
import type { Noise } from "./noise.ts";
import { Peripheral, type Register } from "./peripheral.ts";
import { megahertz, type Rcc } from "./rcc.ts";
import { ADC, BASE, OFFSETS, RCC } from "./registers.ts";
import type { Timeline } from "./timeline.ts";

const MAX_HZ = 14e6;
const POWER_UP_MS = 0.001;
/** At the shortest sampling time, the only one modelled. */
const CONVERSION_CYCLES = 14;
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
  /** Gives the voltage at a channel's pin, from 0 to 4095. */
  readChannel: (channel: number) => number = () => 0;
  readonly registers: Record<keyof typeof OFFSETS.ADC, Register> = {
    SR: { read: () => (this.time.reached(this.state.doneAt) ? ADC.SR_EOC : 0) },
    CR2: {
      modelled: ADC.CR2_ADON,
      read: () => (this.isOn ? ADC.CR2_ADON : 0),
      write: (value) => {
        if (!value) this.state.stableAt = Infinity;
        else if (this.isOn) this.convert();
        else this.state.stableAt = this.time.now + POWER_UP_MS;
      },
    },
    SQR3: { modelled: ADC.SQR3_SQ1, write: (value) => (this.state.channel = value) },
    DR: {
      read: () => {
        const { state, time } = this;
        if (time.now < state.doneAt) throw new Violation("ADC1_DR is read before EOC is set");
        state.doneAt = Infinity;
        time.changed();
        return state.result;
      },
    },
  };

  constructor(
    private readonly time: Timeline,
    private readonly rcc: Rcc,
    private readonly noise: Noise,
  ) {
    super();
  }

  afterReset(): State {
    return { stableAt: Infinity, doneAt: Infinity, channel: 0, result: 0 };
  }

  private get isOn(): boolean {
    return this.state.stableAt < Infinity;
  }

  private convert(): void {
    const { rcc, state, time } = this;
    if (rcc.adcHz > MAX_HZ)
      throw new Violation(`The ADC clock is too fast: ${megahertz(rcc.adcHz)}`);
    if (time.now < state.stableAt) throw new Violation("The ADC converts before it has powered up");
    const level = this.readChannel(state.channel);
    state.doneAt = time.now + (1000 * CONVERSION_CYCLES) / rcc.adcHz;
    state.result = level + this.noise.draw().below(NOISE_LEVELS);
  }
}
