// Halts, resets and runs a Cortex-M3 through its debug registers.
import { type Cause, FlashFailure } from "./failure.ts";
import { isLostChip, Stalled, type StLink } from "./st-link.ts";

const AIRCR = 0xe000ed0c;
const AIRCR_SYSRESETREQ = 0x05fa0004;
const DFSR = 0xe000ed30;
const DFSR_VCATCH = 1 << 3;
const DHCSR = 0xe000edf0;
const DHCSR_KEY = 0xa05f0000;
const C_DEBUGEN = 1 << 0;
const C_HALT = 1 << 1;
const S_HALT = 1 << 17;
const DEMCR = 0xe000edfc;
const VC_CORERESET = 1 << 0;

const PC = 15;
const XPSR = 16;
const XPSR_THUMB = 1 << 24;

/** A poll is a round trip over USB, of 0.1 ms at the least, and the longest wait is 40 ms. */
const MOST_POLLS = 2000;

export async function waitUntil(
  isDone: () => Promise<boolean>,
  cause: Cause,
  message: string,
): Promise<void> {
  for (let poll = 0; poll < MOST_POLLS; poll++) if (await isDone()) return;
  throw new FlashFailure(cause, message);
}

export class Core {
  /** False once the program has been let go, and must not be disturbed. */
  isHeld = true;

  constructor(private readonly link: StLink) {}

  /** A halt alone would leave the program's watchdog running, and only a reset stops that. */
  async resetAndHalt(): Promise<void> {
    const { link } = this;
    await link.writeWord(DHCSR, DHCSR_KEY | C_DEBUGEN | C_HALT);
    await link.writeWord(DEMCR, VC_CORERESET);
    await link.writeWord(DFSR, DFSR_VCATCH);
    await this.reset();
    const isCaught = async (): Promise<boolean> =>
      Boolean((await link.readWord(DFSR)) & DFSR_VCATCH) && this.isHalted();
    await waitUntil(() => duringReset(isCaught()), "no-halt", "The core did not halt at reset.");
  }

  /** Runs from an address to a breakpoint, with arguments from r0 up. */
  async call(address: number, parameters: readonly number[]): Promise<void> {
    const { link } = this;
    for (const [index, value] of parameters.entries()) await link.writeRegister(index, value);
    await link.writeRegister(PC, address);
    // A blank vector table does not leave the core in Thumb state for sure.
    await link.writeRegister(XPSR, XPSR_THUMB);
    await link.writeWord(DHCSR, DHCSR_KEY | C_DEBUGEN);
    await waitUntil(() => this.isHalted(), "write-failed", "The loader did not finish.");
  }

  /** Lets the program run from where it was halted, with both debug settings undone. */
  async resume(): Promise<void> {
    await this.link.writeWord(DEMCR, 0);
    await this.link.writeWord(DHCSR, DHCSR_KEY | C_DEBUGEN);
    await this.link.writeWord(DHCSR, DHCSR_KEY);
    this.isHeld = false;
  }

  /** Both debug settings outlast a reset, and would keep the chip halted. */
  async restart(): Promise<void> {
    await this.link.writeWord(DEMCR, 0);
    await this.link.writeWord(DHCSR, DHCSR_KEY);
    await this.reset();
  }

  private async reset(): Promise<void> {
    await duringReset(this.link.writeWord(AIRCR, AIRCR_SYSRESETREQ).then(() => true));
  }

  private async isHalted(): Promise<boolean> {
    return Boolean((await this.link.readWord(DHCSR)) & S_HALT);
  }
}

/** A chip in reset may not acknowledge. One that stalls has been waited for already. */
function duringReset(access: Promise<boolean>): Promise<boolean> {
  return access.catch((error) =>
    isLostChip(error) && !(error instanceof Stalled) ? false : Promise.reject(error),
  );
}
