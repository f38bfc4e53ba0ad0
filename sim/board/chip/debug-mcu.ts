import { Peripheral, type Register } from "./peripheral.ts";
import { BASE, DBGMCU, OFFSETS } from "./registers.ts";

const REVISION_A = 0x1000;
const LOW_POWER_MODES = DBGMCU.CR_DBG_SLEEP | DBGMCU.CR_DBG_STOP | DBGMCU.CR_DBG_STANDBY;

/** ST's part of the debug support, which only a debugger can reach. */
export class DebugMcu extends Peripheral<{ cr: number }> {
  readonly name = "DBGMCU";
  readonly base = BASE.DBGMCU;
  readonly offsets = OFFSETS.DBGMCU;
  readonly registers: Record<keyof typeof OFFSETS.DBGMCU, Register> = {
    IDCODE: { read: () => (REVISION_A << 16) | this.deviceId },
    CR: {
      modelled: LOW_POWER_MODES | DBGMCU.CR_DBG_IWDG_STOP | DBGMCU.CR_DBG_WWDG_STOP,
      read: () => this.state.cr,
      write: (value) => (this.state.cr = value),
    },
  };

  constructor(private readonly deviceId: number) {
    super();
  }

  afterReset(): { cr: number } {
    return { cr: 0 };
  }

  get haltsWatchdog(): boolean {
    return (this.state.cr & DBGMCU.CR_DBG_IWDG_STOP) !== 0;
  }
}
