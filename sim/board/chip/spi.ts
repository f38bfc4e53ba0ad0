import { Violation } from "../violation.ts";
import type { Register } from "./peripheral.ts";
import { megahertz } from "./rcc.ts";
import { BASE, field, OFFSETS, RCC, SPI } from "./registers.ts";
import { type Line, Transmitter } from "./transmitter.ts";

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
        (this.chip.time.reached(this.emptyAt) ? SPI.SR_TXE : 0) |
        (this.chip.time.reached(this.idleAt) ? 0 : SPI.SR_BSY),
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
    const { board, panel, wiring } = this.chip;
    const { cr1 } = this.state;
    const { hz } = this;
    if ((cr1 & MASTER) !== MASTER) throw new Violation("SPI1 needs MSTR, SSM, SSI and SPE to send");
    if (cr1 & FORMAT) throw new Violation("The panel needs SPI mode 0, highest bit first");
    const limit = Math.min(MAX_HZ, panel.model.maxHz);
    if (hz > limit) {
      throw new Violation(`The SPI clock is too fast: ${megahertz(hz)}, past ${megahertz(limit)}`);
    }
    wiring.require(board.tft.clock, "TFT clock", "alternate", hz);
    wiring.require(board.tft.data, "TFT data", "alternate", hz);
    wiring.require(board.tft.dataCommand, "TFT D/C", "output");
    wiring.require(board.tft.chipSelect, "TFT CS", "output");
    wiring.require(board.tft.reset, "TFT reset", "output");
  }

  protected deliver(byte: number, start: number, end: number): void {
    this.chip.panel.receive(byte, start, end);
  }

  private get hz(): number {
    return this.chip.rcc.apb2Hz / (2 << field(this.state.cr1, SPI.CR1_BR));
  }
}
