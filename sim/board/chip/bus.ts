import { hex } from "../../../compiler/link/symbols.ts";
import { Violation } from "../violation.ts";
import type { Peripheral, Register } from "./peripheral.ts";
import type { Rcc } from "./rcc.ts";
import { BASE } from "./registers.ts";
import type { Timeline } from "./timeline.ts";

interface Entry {
  name: string;
  owner: Peripheral<unknown>;
  register: Register;
}

const BLOCK_BYTES = 0x400;

export function unknownAddress(address: number): Violation {
  if (address >= BASE.DBGMCU && address < BASE.DBGMCU + BLOCK_BYTES)
    return new Violation("DBGMCU is out of reach without a debugger");
  return new Violation(`Unknown address ${hex(address)}`);
}

/** Finds the register at an address, and makes the checks that hold for all of them. */
export class Bus {
  private readonly entries = new Map<number, Entry>();

  constructor(
    peripherals: readonly Peripheral<unknown>[],
    private readonly time: Timeline,
    private readonly rcc: Rcc,
  ) {
    for (const owner of peripherals) {
      for (const [name, register] of Object.entries(owner.registers)) {
        if (!register) continue;
        const entry = { name: `${owner.name}_${name}`, owner, register };
        this.entries.set((owner.base + owner.offsets[name]) | 0, entry);
      }
    }
  }

  has(address: number): boolean {
    return this.entries.has(address | 0);
  }

  read(address: number, size: number): number {
    const { name, register } = this.find(address, size);
    if (!register.read) throw new Violation(`Reading ${name} is not modelled`);
    return register.read();
  }

  write(address: number, size: number, value: number): void {
    const { name, register } = this.find(address, size);
    if (!register.write) throw new Violation(`Writing ${name} is not modelled`);
    const unknown = value & ~(register.modelled ?? -1);
    if (unknown) throw new Violation(`Bits ${hex(unknown)} of ${name} are not modelled`);
    register.write(value);
    if (!register.repeatable) this.time.changed();
  }

  private find(address: number, size: number): Entry {
    const entry = this.entries.get(address | 0);
    if (!entry) throw unknownAddress(address);
    const { name, owner } = entry;
    if (!this.rcc.isClocked(owner)) {
      throw new Violation(`${name} is used while the clock of ${owner.name} is off`);
    }
    if (this.rcc.isJustClocked(owner)) {
      throw new Violation(`${name} is used before the enable bit of ${owner.name} is read back`);
    }
    if (size < 4 && !owner.takesHalfWords) throw new Violation(`${name} takes whole words only`);
    return entry;
  }
}
