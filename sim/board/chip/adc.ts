import { Violation } from "../violation.ts";
import type { Noise } from "./noise.ts";
import { Peripheral, type Register } from "./peripheral.ts";
import { megahertz, type Rcc } from "./rcc.ts";
import { ADC, BASE, OFFSETS, RCC } from "./registers.ts";
import type { Timeline } from "./timeline.ts";

const MAX_HZ = 14e6;
const POWER_UP_MS = 0.001;
/** By a channel's three bits in SMPR2. */
const SAMPLING_CYCLES = [1.5, 7.5, 13.5, 28.5, 41.5, 55.5, 71.5, 239.5];
const CONVERSION_CYCLES = 12.5;
const CALIBRATION_CYCLES = 83;
const CALIBRATION_RESET_CYCLES = 2;
const FULL_SCALE = 4095;
/** One bit of noise: a seed must not count on more. */
const NOISE_LEVELS = 2;
/** More than a real chip's, so that a stick at rest shows it. */
const UNCALIBRATED_ERROR = 150;

interface State {
  stableAt: number;
  doneAt: number;
  /** CAL or RSTCAL, which clears itself at `taskEndsAt`. */
  task: number;
  taskEndsAt: number;
  isCalibrated: boolean;
  smpr2: number;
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
    SR: {
      read: () => (this.time.reached(this.state.doneAt) ? ADC.SR_EOC : 0),
      write: (value) => {
        const { state, time } = this;
        if (!(value & ADC.SR_EOC) && time.now >= state.doneAt) state.doneAt = Infinity;
      },
    },
    CR2: {
      modelled: ADC.CR2_ADON | ADC.CR2_CAL | ADC.CR2_RSTCAL,
      read: () =>
        (this.isOn ? ADC.CR2_ADON : 0) |
        (this.time.reached(this.state.taskEndsAt) ? 0 : this.state.task),
      write: (value) => {
        if (value & ~ADC.CR2_ADON) this.calibrate(value);
        else if (!value) this.state.stableAt = Infinity;
        else if (this.isOn) this.convert();
        else this.state.stableAt = this.time.now + POWER_UP_MS;
      },
    },
    SMPR2: { read: () => this.state.smpr2, write: (value) => (this.state.smpr2 = value) },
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
    // prettier-ignore
    return {
      stableAt: Infinity, doneAt: Infinity, task: 0, taskEndsAt: 0, isCalibrated: false,
      smpr2: 0, channel: 0, result: 0,
    };
  }

  private get isOn(): boolean {
    return this.state.stableAt < Infinity;
  }

  /** Checks that the ADC is free to work, and gives the time at which it will have done so. */
  private begin(doing: string, cycles: number): number {
    const { rcc, state, time } = this;
    if (rcc.adcHz > MAX_HZ)
      throw new Violation(`The ADC clock is too fast: ${megahertz(rcc.adcHz)}`);
    if (time.now < state.stableAt) throw new Violation(`The ADC ${doing} before it has powered up`);
    if (time.now < state.taskEndsAt) throw new Violation(`The ADC ${doing} during a calibration`);
    return time.now + (1000 * cycles) / rcc.adcHz;
  }

  private calibrate(cr2: number): void {
    const { state } = this;
    if (!(cr2 & ADC.CR2_ADON)) state.stableAt = Infinity;
    const isReset = (cr2 & ADC.CR2_RSTCAL) !== 0;
    state.taskEndsAt = this.begin(
      "calibrates",
      isReset ? CALIBRATION_RESET_CYCLES : CALIBRATION_CYCLES,
    );
    state.task = cr2 & ~ADC.CR2_ADON;
    state.isCalibrated = !isReset;
  }

  private convert(): void {
    const { state } = this;
    const sampling = SAMPLING_CYCLES[(state.smpr2 >>> (3 * state.channel)) & 7];
    state.doneAt = this.begin("converts", sampling + CONVERSION_CYCLES);
    const error =
      this.noise.draw().below(NOISE_LEVELS) + (state.isCalibrated ? 0 : UNCALIBRATED_ERROR);
    state.result = Math.min(FULL_SCALE, this.readChannel(state.channel) + error);
  }
}
