import { Violation } from "../violation.ts";
import { Peripheral, type Register } from "./peripheral.ts";
import { BASE, field, OFFSETS, RCC } from "./registers.ts";
import type { Timeline } from "./timeline.ts";

export const HSI_HZ = 8e6;
const CRYSTAL_START_MS = 2;
const PLL_LOCK_MS = 0.2;
const MAX_SYSTEM_HZ = 72e6;
const MAX_APB1_HZ = 36e6;
const PLL_SETTINGS = RCC.CFGR_PLLSRC | RCC.CFGR_PLLMULL;
const PORTS = RCC.APB2ENR_IOPAEN | RCC.APB2ENR_IOPBEN | RCC.APB2ENR_IOPCEN;
const PRESCALERS = RCC.CFGR_PPRE1 | RCC.CFGR_PPRE2 | RCC.CFGR_ADCPRE;

enum Source {
  Hsi,
  Hse,
  Pll,
}

interface State {
  cr: number;
  cfgr: number;
  ahbenr: number;
  apb2enr: number;
  /** The enable bits that have been set and not read since. */
  unread: { ahbenr: number; apb2enr: number };
  resetFlags: number;
  crystalReadyAt: number;
  pllReadyAt: number;
}

export const megahertz = (hz: number): string => `${hz / 1e6} MHz`;

/** The clock tree and the reset flags. */
export class Rcc extends Peripheral<State> {
  readonly name = "RCC";
  readonly base = BASE.RCC;
  readonly offsets = OFFSETS.RCC;
  /** Must set the timeline's rate. */
  onClockChange: (hz: number) => void = () => {};
  readonly registers: Record<keyof typeof OFFSETS.RCC, Register> = {
    CR: {
      modelled:
        RCC.CR_HSION | RCC.CR_HSIRDY | RCC.CR_HSEON | RCC.CR_HSERDY | RCC.CR_PLLON | RCC.CR_PLLRDY,
      read: () =>
        this.state.cr |
        (this.isReady(Source.Hsi) ? RCC.CR_HSIRDY : 0) |
        (this.isReady(Source.Hse) ? RCC.CR_HSERDY : 0) |
        (this.isReady(Source.Pll) ? RCC.CR_PLLRDY : 0),
      write: (value) => this.switchOscillators(value),
    },
    CFGR: {
      modelled: RCC.CFGR_SW | RCC.CFGR_SWS | PRESCALERS | PLL_SETTINGS,
      read: () => this.state.cfgr | (this.source << 2),
      write: (value) => this.configure(value),
    },
    AHBENR: this.enables(
      "ahbenr",
      RCC.AHBENR_DMA1EN | RCC.AHBENR_SRAMEN | RCC.AHBENR_FLITFEN | RCC.AHBENR_CRCEN,
    ),
    APB2ENR: this.enables(
      "apb2enr",
      RCC.APB2ENR_AFIOEN | PORTS | RCC.APB2ENR_ADC1EN | RCC.APB2ENR_SPI1EN | RCC.APB2ENR_USART1EN,
    ),
    CSR: {
      modelled:
        RCC.CSR_RMVF | RCC.CSR_PINRSTF | RCC.CSR_PORRSTF | RCC.CSR_SFTRSTF | RCC.CSR_IWDGRSTF,
      read: () => this.state.resetFlags,
      write: (value) => {
        if (value & RCC.CSR_RMVF) this.state.resetFlags = 0;
      },
    },
  };

  constructor(
    private readonly time: Timeline,
    private readonly crystalHz: number,
    private readonly options: { deadCrystal: boolean; checkClockReadBack?: boolean },
  ) {
    super();
  }

  afterReset(): State {
    return {
      cr: RCC.CR_HSION,
      cfgr: 0,
      ahbenr: RCC.AHBENR_SRAMEN | RCC.AHBENR_FLITFEN,
      apb2enr: 0,
      unread: { ahbenr: 0, apb2enr: 0 },
      resetFlags: 0,
      crystalReadyAt: Infinity,
      pllReadyAt: Infinity,
    };
  }

  isClocked({ clock }: Peripheral<unknown>): boolean {
    return !clock || (this.state[clock[0]] & clock[1]) !== 0;
  }

  /** Its clock may not have reached it yet. */
  isJustClocked({ clock }: Peripheral<unknown>): boolean {
    if (!clock || !this.options.checkClockReadBack) return false;
    return (this.state.unread[clock[0]] & clock[1]) !== 0;
  }

  get isHsiOn(): boolean {
    return this.isReady(Source.Hsi);
  }

  get apb2Hz(): number {
    return this.busHz(RCC.CFGR_PPRE2);
  }

  get adcHz(): number {
    return this.apb2Hz / (2 + 2 * field(this.state.cfgr, RCC.CFGR_ADCPRE));
  }

  private enables(name: "ahbenr" | "apb2enr", modelled: number): Register {
    return {
      modelled,
      read: () => {
        this.state.unread[name] = 0;
        return this.state[name];
      },
      write: (value) => {
        this.state.unread[name] |= value & ~this.state[name];
        this.state[name] = value;
      },
    };
  }

  private get source(): Source {
    return field(this.state.cfgr, RCC.CFGR_SW);
  }

  private get pllInput(): Source {
    return this.state.cfgr & RCC.CFGR_PLLSRC ? Source.Hse : Source.Hsi;
  }

  private busHz(prescaler: number): number {
    return this.time.hz / 2 ** Math.max(0, field(this.state.cfgr, prescaler) - 3);
  }

  private isReady(source: Source): boolean {
    if (source === Source.Hsi) return (this.state.cr & RCC.CR_HSION) !== 0;
    if (source === Source.Hse) return this.time.reached(this.state.crystalReadyAt);
    return source === Source.Pll && this.time.reached(this.state.pllReadyAt);
  }

  private hzOf(source: Source): number {
    if (source === Source.Hsi) return HSI_HZ;
    if (source === Source.Hse) return this.crystalHz;
    const input = this.pllInput === Source.Hse ? this.crystalHz : HSI_HZ / 2;
    return input * Math.min(16, 2 + field(this.state.cfgr, RCC.CFGR_PLLMULL));
  }

  private switchOscillators(value: number): void {
    const { state } = this;
    const { now } = this.time;
    const started = value & ~state.cr;
    state.cr = value & (RCC.CR_HSION | RCC.CR_HSEON | RCC.CR_PLLON);
    if (!(value & RCC.CR_HSEON) || this.options.deadCrystal) state.crystalReadyAt = Infinity;
    else if (started & RCC.CR_HSEON) state.crystalReadyAt = now + CRYSTAL_START_MS;
    if (!(value & RCC.CR_PLLON)) state.pllReadyAt = Infinity;
    else if (!this.isReady(this.pllInput)) throw new Violation("The PLL's input is not running");
    else if (started & RCC.CR_PLLON) state.pllReadyAt = now + PLL_LOCK_MS;
    this.checkSource();
  }

  private checkSource(): void {
    if (!this.isReady(this.source)) throw new Violation("The system clock's source is not ready");
  }

  private configure(value: number): void {
    const { state } = this;
    if (state.cr & RCC.CR_PLLON && (value ^ state.cfgr) & PLL_SETTINGS) {
      throw new Violation("The PLL is set up while it is on");
    }
    state.cfgr = value & ~RCC.CFGR_SWS;
    this.checkSource();
    const hz = this.hzOf(this.source);
    if (hz > MAX_SYSTEM_HZ) throw new Violation(`The system clock is too fast: ${megahertz(hz)}`);
    this.onClockChange(hz);
    const apb1Hz = this.busHz(RCC.CFGR_PPRE1);
    if (apb1Hz > MAX_APB1_HZ) throw new Violation(`APB1 is too fast: ${megahertz(apb1Hz)}`);
  }
}
