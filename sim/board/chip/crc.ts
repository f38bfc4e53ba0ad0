import { Peripheral, type Register } from "./peripheral.ts";
import { BASE, CRC, OFFSETS, RCC } from "./registers.ts";

const POLYNOMIAL = 0x04c11db7;

/** The CRC unit: CRC-32 of whole words, highest bit first, with no final inversion. */
export class Crc extends Peripheral<{ value: number }> {
  readonly name = "CRC";
  readonly base = BASE.CRC;
  readonly offsets = OFFSETS.CRC;
  override readonly clock = ["ahbenr", RCC.AHBENR_CRCEN] as const;
  readonly registers: Record<keyof typeof OFFSETS.CRC, Register> = {
    DR: {
      read: () => this.state.value,
      write: (word) => {
        let value = this.state.value ^ word;
        for (let bit = 0; bit < 32; bit++) value = (value << 1) ^ (value < 0 ? POLYNOMIAL : 0);
        this.state.value = value;
      },
    },
    CR: {
      modelled: CRC.CR_RESET,
      write: (value) => {
        if (value) this.state = this.afterReset();
      },
    },
  };

  afterReset(): { value: number } {
    return { value: 0xffffffff };
  }
}
