import { Violation } from "../violation.ts";
import type { Register } from "./peripheral.ts";
import { BASE, OFFSETS, RCC, USART } from "./registers.ts";
import { type Line, Transmitter } from "./transmitter.ts";

const BAUD = 115_200;
const BAUD_TOLERANCE = 0.02;
const BITS_PER_BYTE = 10;
const ENABLED = USART.CR1_UE | USART.CR1_TE;

interface State extends Line {
  brr: number;
  cr1: number;
  cr3: number;
}

/** USART1, sending 8N1 to a terminal. */
export class Usart extends Transmitter<State> {
  readonly name = "USART1";
  readonly base = BASE.USART1;
  readonly offsets = OFFSETS.USART;
  override readonly clock = ["apb2enr", RCC.APB2ENR_USART1EN] as const;
  readonly registers: Record<keyof typeof OFFSETS.USART, Register> = {
    SR: {
      read: () =>
        (this.time.reached(this.emptyAt) ? USART.SR_TXE : 0) |
        (this.time.reached(this.idleAt) ? USART.SR_TC : 0),
    },
    DR: { write: (value) => this.writeData(value) },
    BRR: this.setting("brr", 0xffff),
    CR1: this.setting("cr1", ENABLED),
    CR3: this.setting("cr3", USART.CR3_DMAT),
  };

  afterReset(): State {
    return { brr: 0, cr1: 0, cr3: 0, emptyAt: 0, idleAt: 0 };
  }

  get wantsDma(): boolean {
    return this.state.cr3 === USART.CR3_DMAT;
  }

  get byteMs(): number {
    return (1000 * BITS_PER_BYTE) / this.baud;
  }

  checkSetUp(): void {
    if (this.state.cr1 !== ENABLED) throw new Violation("USART1 needs UE and TE to send");
    if (Math.abs(this.baud / BAUD - 1) > BAUD_TOLERANCE) {
      throw new Violation(`The UART runs at ${Math.round(this.baud)} baud, not ${BAUD}`);
    }
    this.beforeSending();
  }

  private get baud(): number {
    return this.rcc.apb2Hz / this.state.brr;
  }

  private setting(name: "brr" | "cr1" | "cr3", modelled: number): Register {
    return {
      modelled,
      read: () => this.state[name],
      write: (value) => {
        this.checkIdle();
        this.state[name] = value;
      },
    };
  }
}
