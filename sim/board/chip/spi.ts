import { Violation } from "../violation.ts";
import type { Register } from "./peripheral.ts";
import { megahertz } from "./rcc.ts";
import { BASE, field, OFFSETS, RCC, SPI } from "./registers.ts";
import { type Line, Transmitter } from "./transmitter.ts";

/** Its other pins are on JTAG, and that remap is not modelled. */
export const SPI_PINS = { clock: "PA5", data: "PA7" } as const;

const MAX_HZ = 18e6;
const MASTER = SPI.CR1_MSTR | SPI.CR1_SSM | SPI.CR1_SSI | SPI.CR1_SPE;
const FORMAT = SPI.CR1_CPHA | SPI.CR1_CPOL | SPI.CR1_LSBFIRST;

interface State extends Line {
  cr1: number;
  cr2: number;
}

/** SPI1, sending bytes to the panel. */
export class Spi extends Transmitter<State> {
  readonly name = "SPI1";
  readonly base = BASE.SPI1;
  readonly offsets = OFFSETS.SPI;
  override readonly clock = ["apb2enr", RCC.APB2ENR_SPI1EN] as const;
  readonly registers: Record<keyof typeof OFFSETS.SPI, Register> = {
    CR1: {
      modelled: MASTER | FORMAT | SPI.CR1_BR,
      read: () => this.state.cr1,
      write: (value) => {
        this.checkIdle();
        this.state.cr1 = value;
      },
    },
    CR2: {
      modelled: SPI.CR2_TXDMAEN,
      read: () => this.state.cr2,
      write: (value) => (this.state.cr2 = value),
    },
    SR: {
      read: () =>
        (this.time.reached(this.emptyAt) ? SPI.SR_TXE : 0) |
        (this.time.reached(this.idleAt) ? 0 : SPI.SR_BSY),
    },
    DR: { write: (value) => this.writeData(value) },
  };

  afterReset(): State {
    return { cr1: 0, cr2: 0, emptyAt: 0, idleAt: 0 };
  }

  get wantsDma(): boolean {
    return this.state.cr2 === SPI.CR2_TXDMAEN;
  }

  get byteMs(): number {
    return 8000 / this.hz;
  }

  checkSetUp(): void {
    const { cr1 } = this.state;
    if ((cr1 & MASTER) !== MASTER) throw new Violation("SPI1 needs MSTR, SSM, SSI and SPE to send");
    if (cr1 & FORMAT) throw new Violation("The panel needs SPI mode 0, highest bit first");
    this.beforeSending();
  }

  checkRate(receiversMaxHz: number): void {
    const { hz } = this;
    const limit = Math.min(MAX_HZ, receiversMaxHz);
    if (hz > limit) {
      throw new Violation(`The SPI clock is too fast: ${megahertz(hz)}, past ${megahertz(limit)}`);
    }
  }

  get hz(): number {
    return this.rcc.apb2Hz / (2 << field(this.state.cr1, SPI.CR1_BR));
  }
}
