import { Violation } from "../violation.ts";
import { Peripheral } from "./peripheral.ts";
import type { Rcc } from "./rcc.ts";
import type { Timeline } from "./timeline.ts";

export interface Line {
  /** When the data register is free again (TXE). */
  emptyAt: number;
  /** When the last bit has left. */
  idleAt: number;
}

/** A data register in front of a shift register, as SPI and the UART both have. */
export abstract class Transmitter<State extends Line> extends Peripheral<State> {
  override readonly takesHalfWords = true;
  /** Fails unless what is at the other end of the wire would get the bytes. */
  beforeSending = (): void => {};
  /** A byte is on the wire from `start` to `end`, which may both lie ahead. */
  onByte: (byte: number, start: number, end: number) => void = () => {};

  constructor(
    protected readonly time: Timeline,
    protected readonly rcc: Rcc,
  ) {
    super();
  }

  abstract get wantsDma(): boolean;
  abstract get byteMs(): number;
  /** Fails unless bytes sent now would arrive. */
  abstract checkSetUp(): void;

  get emptyAt(): number {
    return this.state.emptyAt;
  }

  get idleAt(): number {
    return this.state.idleAt;
  }

  /** Loads the data register, at a time when it is free. */
  load(byte: number, at: number, byteMs: number): void {
    const { state } = this;
    state.emptyAt = Math.max(at, state.idleAt);
    state.idleAt = state.emptyAt + byteMs;
    this.onByte(byte, state.emptyAt, state.idleAt);
  }

  protected writeData(value: number): void {
    const { now } = this.time;
    this.checkSetUp();
    if (now < this.emptyAt) throw new Violation(`${this.name}_DR is written before TXE is set`);
    this.load(value & 0xff, now, this.byteMs);
  }

  protected checkIdle(): void {
    if (this.time.now < this.idleAt) throw new Violation(`${this.name} is set up mid-byte`);
  }
}
