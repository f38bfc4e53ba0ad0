import { Violation } from "../violation.ts";
import { Incoming } from "./incoming.ts";
import type { Register } from "./peripheral.ts";
import { BASE, OFFSETS, RCC, USART } from "./registers.ts";
import { type Line, Transmitter } from "./transmitter.ts";

const BAUD = 115_200;
const BAUD_TOLERANCE = 0.02;
const BITS_PER_BYTE = 10;
const SENDING = USART.CR1_UE | USART.CR1_TE;
const RECEIVING = USART.CR1_UE | USART.CR1_RE;

interface State extends Line {
  brr: number;
  cr1: number;
  cr3: number;
  received: number;
  /** RXNE and ORE. */
  flags: number;
  /** Reading SR and then DR clears ORE. */
  hasShownOverrun: boolean;
}

/** USART1, at 8N1 both ways. */
export class Usart extends Transmitter<State> {
  readonly name = "USART1";
  readonly base = BASE.USART1;
  readonly offsets = OFFSETS.USART;
  override readonly clock = ["apb2enr", RCC.APB2ENR_USART1EN] as const;
  readonly incoming = new Incoming();
  /** Fails unless the wire reaches the receiver. */
  beforeReceiving = (): void => {};
  /** Offers a byte to DMA, and gives whether it was taken. */
  requestDma: (byte: number) => boolean = () => false;
  onOverrun = (): void => {};
  readonly registers: Record<keyof typeof OFFSETS.USART, Register> = {
    SR: {
      read: () => {
        const { state, time } = this;
        state.hasShownOverrun = (state.flags & USART.SR_ORE) !== 0;
        return (
          state.flags |
          (time.reached(this.emptyAt) ? USART.SR_TXE : 0) |
          (time.reached(this.idleAt) ? USART.SR_TC : 0)
        );
      },
    },
    DR: {
      read: () => {
        const { state } = this;
        if (state.flags) this.time.changed();
        state.flags &= state.hasShownOverrun ? 0 : USART.SR_ORE;
        state.hasShownOverrun = false;
        return state.received;
      },
      write: (value) => this.writeData(value),
    },
    BRR: this.setting("brr", 0xffff),
    CR1: this.setting("cr1", SENDING | RECEIVING),
    CR3: this.setting("cr3", USART.CR3_DMAT | USART.CR3_DMAR),
  };

  afterReset(): State {
    // prettier-ignore
    return {
      brr: 0, cr1: 0, cr3: 0, emptyAt: 0, idleAt: 0, received: 0, flags: 0, hasShownOverrun: false,
    };
  }

  get wantsDma(): boolean {
    return (this.state.cr3 & USART.CR3_DMAT) !== 0;
  }

  get byteMs(): number {
    return (1000 * BITS_PER_BYTE) / this.baud;
  }

  checkSetUp(): void {
    if ((this.state.cr1 & SENDING) !== SENDING)
      throw new Violation("USART1 needs UE and TE to send");
    this.checkBaud();
    this.beforeSending();
  }

  /** The far end begins to send these. */
  expect(bytes: Iterable<number>): void {
    this.incoming.add(bytes, this.time.now, (1000 * BITS_PER_BYTE) / BAUD);
  }

  /** Takes in the bytes that have arrived. They are lost while the receiver is off. */
  settle(): void {
    const { incoming, state } = this;
    if (incoming.due === Infinity) return;
    for (let byte; (byte = incoming.take(this.time.now)) !== undefined;) {
      if ((state.cr1 & RECEIVING) !== RECEIVING || !this.rcc.isClocked(this)) continue;
      this.checkBaud();
      this.beforeReceiving();
      this.time.changed();
      this.offerToDma();
      if (state.flags & USART.SR_RXNE) {
        state.flags |= USART.SR_ORE;
        this.onOverrun();
      } else {
        state.received = byte;
        state.flags |= USART.SR_RXNE;
        this.offerToDma();
      }
    }
  }

  offerToDma(): void {
    const { state } = this;
    if (
      state.flags & USART.SR_RXNE &&
      state.cr3 & USART.CR3_DMAR &&
      this.requestDma(state.received)
    ) {
      state.flags &= ~USART.SR_RXNE;
    }
  }

  private get baud(): number {
    return this.rcc.apb2Hz / this.state.brr;
  }

  private checkBaud(): void {
    if (Math.abs(this.baud / BAUD - 1) <= BAUD_TOLERANCE) return;
    throw new Violation(`The UART runs at ${Math.round(this.baud)} baud, not ${BAUD}`);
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
