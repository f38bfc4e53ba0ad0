import { Violation } from "../violation.ts";
import type { Memory } from "./memory.ts";
import { Peripheral, type Register } from "./peripheral.ts";

// Arm's header has no names for these; they are from the Cortex-M3's manual.
const CODE_COMPARATORS = 6;
const LITERAL_COMPARATORS = 2;
const ENABLE = 1 << 0;
const KEY = 1 << 1;
const ADDRESS = 0x1ffffffc;
const HALF_WORDS = [1 << 30, 1 << 31];
const BKPT = [0x00, 0xbe];

const COMPARATORS = Array.from({ length: CODE_COMPARATORS + LITERAL_COMPARATORS }, (_, n) => n);

interface State {
  isOn: boolean;
  comparators: number[];
}

/** The FPB. Like the real one, it gives the core a BKPT in place of the instruction in flash. */
export class BreakpointUnit extends Peripheral<State> {
  readonly name = "FP";
  readonly base = 0xe0002000;
  readonly offsets = {
    CTRL: 0,
    ...Object.fromEntries(COMPARATORS.map((n) => [`COMP${n}`, 8 + 4 * n])),
  };
  readonly registers: Record<string, Register> = {
    CTRL: {
      modelled: ENABLE | KEY,
      read: () => (LITERAL_COMPARATORS << 8) | (CODE_COMPARATORS << 4) | Number(this.state.isOn),
      write: (value) => {
        if (!(value & KEY)) throw new Violation("FP_CTRL is written without its key");
        this.state.isOn = (value & ENABLE) !== 0;
      },
    },
    ...Object.fromEntries(COMPARATORS.map((n) => [`COMP${n}`, this.comparator(n)])),
  };

  constructor(private readonly memory: Memory) {
    super();
  }

  afterReset(): State {
    return { isOn: false, comparators: COMPARATORS.map(() => 0) };
  }

  whileArmed<Result>(run: () => Result): Result {
    const { memory, state } = this;
    if (!state.isOn) return run();
    const addresses = state.comparators.flatMap((value) =>
      HALF_WORDS.flatMap((bit, half) =>
        value & ENABLE && value & bit ? [(value & ADDRESS) + 2 * half] : [],
      ),
    );
    const originals = addresses.map((address) => memory.at(address, BKPT.length).slice());
    for (const address of addresses) memory.write(address, BKPT);
    try {
      return run();
    } finally {
      addresses.forEach((address, index) => memory.write(address, originals[index]));
    }
  }

  private comparator(n: number): Register {
    return {
      read: () => this.state.comparators[n],
      write: (value) => {
        const isBreakpoint = n < CODE_COMPARATORS && HALF_WORDS.some((bit) => value & bit);
        if (value & ENABLE && !isBreakpoint) throw new Violation("Flash patches are not modelled");
        this.state.comparators[n] = value;
      },
    };
  }
}
