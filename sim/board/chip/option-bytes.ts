import { Violation } from "../violation.ts";
import type { Part } from "./peripheral.ts";
import { BASE, FLASH } from "./registers.ts";

const UNPROTECTED = 0xa5;
/** OBR with the user's bytes erased. */
const OBR_ERASED = 0x03fffffc;

interface State {
  /** What the option bytes hold. */
  rdp: number;
  /** What the chip read from them at power-up. */
  isProtected: boolean;
}

/** Read protection. The other option bytes may only stay erased. */
export class OptionBytes implements Part {
  state: State;

  constructor(isProtected: boolean) {
    this.state = { rdp: isProtected ? 0 : UNPROTECTED, isProtected };
  }

  get obr(): number {
    return OBR_ERASED | (this.state.isProtected ? FLASH.OBR_RDPRT : 0);
  }

  load(): void {
    this.state.isProtected = this.state.rdp !== UNPROTECTED;
  }

  erase(): void {
    this.state.rdp = 0xff;
  }

  /** Gives true if this lifts the protection, which costs all that is in flash. */
  program(address: number, value: number): boolean {
    const byte = value & 0xff;
    if (address !== BASE.OB && byte !== 0xff) {
      throw new Violation("Of the option bytes, only read protection is modelled");
    }
    if (address !== BASE.OB) return false;
    if (this.state.rdp !== 0xff) throw new Violation("An option byte is written, but not erased");
    this.state.rdp = byte;
    return byte === UNPROTECTED;
  }
}
