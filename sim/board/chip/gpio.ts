import { Peripheral, type Register } from "./peripheral.ts";
import { BASE, OFFSETS, RCC } from "./registers.ts";

const ALL_FLOATING = 0x44444444;
/** By the MODE bits. */
const OUTPUT_HZ = [0, 10e6, 2e6, 50e6];
/** By the CNF bits. */
const INPUTS = ["analogue", "floating", "pulled", "reserved"] as const;
const OUTPUTS = ["output", "open-drain", "alternate", "alternate open-drain"] as const;

export type PinMode =
  | Exclude<(typeof INPUTS)[number], "pulled">
  | "pulled up"
  | "pulled down"
  | (typeof OUTPUTS)[number];

/** A pin that is not driven has no level. */
export type Level = "high" | "low" | undefined;

interface State {
  crl: number;
  crh: number;
  odr: number;
}

/** The registers of one port. What its pins are connected to is in carrier/. */
export class Gpio extends Peripheral<State> {
  readonly name: string;
  readonly base: number;
  readonly offsets = OFFSETS.GPIO;
  override readonly clock: readonly ["apb2enr", number];
  readPins = (): number => this.state.odr;
  /** A pin's mode may have changed; `onChange` follows. */
  onConfigure = (): void => {};
  onChange = (): void => {};
  readonly registers: Record<keyof typeof OFFSETS.GPIO, Register> = {
    CRL: { read: () => this.state.crl, write: (value) => this.configure("crl", value) },
    CRH: { read: () => this.state.crh, write: (value) => this.configure("crh", value) },
    IDR: { read: () => this.readPins() },
    ODR: { modelled: 0xffff, read: () => this.state.odr, write: (value) => this.drive(value) },
    BSRR: { write: (value) => this.drive((this.state.odr & ~(value >>> 16)) | (value & 0xffff)) },
    BRR: { modelled: 0xffff, write: (value) => this.drive(this.state.odr & ~value) },
  };

  constructor(readonly letter: "A" | "B" | "C") {
    super();
    this.name = `GPIO${letter}`;
    this.base = BASE[`GPIO${letter}`];
    this.clock = ["apb2enr", RCC[`APB2ENR_IOP${letter}EN`]];
  }

  afterReset(): State {
    return { crl: ALL_FLOATING, crh: ALL_FLOATING, odr: 0 };
  }

  mode(bit: number): PinMode {
    const nibble = this.nibble(bit);
    if (nibble & 3) return OUTPUTS[nibble >> 2];
    const mode = INPUTS[nibble >> 2];
    if (mode !== "pulled") return mode;
    return this.isHigh(bit) ? "pulled up" : "pulled down";
  }

  /** The fastest signal that the pin is set to drive; 0 for an input. */
  outputHz(bit: number): number {
    return OUTPUT_HZ[this.nibble(bit) & 3];
  }

  isHigh(bit: number): boolean {
    return ((this.state.odr >> bit) & 1) === 1;
  }

  private nibble(bit: number): number {
    return ((bit < 8 ? this.state.crl : this.state.crh) >>> ((bit % 8) * 4)) & 0xf;
  }

  private configure(register: "crl" | "crh", value: number): void {
    this.state[register] = value;
    this.onConfigure();
    this.onChange();
  }

  private drive(odr: number): void {
    this.state.odr = odr;
    this.onChange();
  }
}
