// Tells which STM32F1 a chip is, and erases and programs its flash (ST's RM0008 and PM0075).
import type { MemoryMap } from "../boards/board.ts";
import { type Core, waitUntil } from "./core.ts";
import { type Cause, FlashFailure, hex } from "./failure.ts";
import { isLostChip, type StLink } from "./st-link.ts";

const ST_DEBUG_PORT = 0x1ba01477;
const DBGMCU_IDCODE = 0xe0042000;
const DBGMCU_CR = 0xe0042004;
const STOP_BOTH_WATCHDOGS = 0b11 << 8;
const FLASH_SIZE = 0x1ffff7e0;

/** The F103s with 1 KB pages, by device ID, and the two sizes in KB that each is sold in. */
const DENSITIES: Readonly<Record<number, { usual: number; other: number }>> = {
  0x412: { usual: 32, other: 16 },
  0x410: { usual: 64, other: 128 },
};

const FLASH = 0x40022000;
const KEYR = FLASH + 0x04;
const KEYS = [0x45670123, 0xcdef89ab];
const SR = FLASH + 0x0c;
const SR_BSY = 1 << 0;
const SR_PGERR = 1 << 2;
const SR_WRPRTERR = 1 << 4;
const CR = FLASH + 0x10;
const CR_PG = 1 << 0;
const CR_PER = 1 << 1;
const CR_STRT = 1 << 6;
const CR_LOCK = 1 << 7;
const AR = FLASH + 0x14;
const OBR = FLASH + 0x1c;
const OBR_RDPRT = 1 << 1;

/**
 * Flash takes half-words, which a probe before J26 cannot write, and clone chips lose data unless
 * BSY is awaited after each. So the core copies r2 bytes from r0 to r1, with FLASH_SR's address in
 * r3. It goes downwards, which makes the reset vector the last thing to be written.
 */
const LOADER = Uint16Array.of(
  0x3a02, // next: subs r2, #2
  0x5a84, //       ldrh r4, [r0, r2]
  0x528c, //       strh r4, [r1, r2]
  0x681c, // busy: ldr  r4, [r3]
  0x0864, //       lsrs r4, r4, #1
  0xd2fc, //       bcs  busy
  0x2a00, //       cmp  r2, #0
  0xd1f7, //       bne  next
  0xbe00, //       bkpt
  0xbf00, //       nop, to fill the word
);

/** The flash of a chip that is halted at reset. */
export class Stm32f1 {
  constructor(
    private readonly link: StLink,
    private readonly core: Core,
    private readonly memory: MemoryMap,
  ) {}

  async checkChip(debugPortId: number): Promise<void> {
    const { link, memory } = this;
    // Other families have no register at this address, and some of them fault.
    const idCode = await link
      .readWord(DBGMCU_IDCODE)
      .catch((error) => (isLostChip(error) ? 0 : Promise.reject(error)));
    const deviceId = idCode & 0xfff;
    const density = DENSITIES[deviceId];
    if (!density) {
      const seen = `The device ID is ${hex(deviceId, 3)}, and the debug port's ${hex(debugPortId)}.`;
      throw new FlashFailure("wrong-chip", seen);
    }
    if ((await link.readWord(OBR)) & OBR_RDPRT) {
      throw new FlashFailure("protected", "RDPRT is set in FLASH_OBR.");
    }
    // Some clones misreport their size.
    const stated = (await link.readWord(FLASH_SIZE)) & 0xffff;
    const size = debugPortId === ST_DEBUG_PORT && stated === density.other ? stated : density.usual;
    const needed = memory.flashBytes / 1024;
    if (size < needed) {
      throw new FlashFailure("no-room", `The chip has ${size} KB, and the image is for ${needed}.`);
    }
  }

  /** The option bytes can start the watchdog at every reset. This stops it only while the core is halted. */
  async stopWatchdogs(): Promise<void> {
    const { link } = this;
    await link.writeWord(DBGMCU_CR, (await link.readWord(DBGMCU_CR)) | STOP_BOTH_WATCHDOGS);
  }

  async unlock(): Promise<void> {
    const { link } = this;
    for (const key of KEYS) await link.writeWord(KEYR, key);
    if ((await link.readWord(CR)) & CR_LOCK) {
      throw new FlashFailure("erase-failed", "The flash controller stayed locked.");
    }
    await link.writeBlock(this.memory.ramStart, new Uint8Array(LOADER.buffer));
  }

  async erase(address: number): Promise<void> {
    await this.link.writeWord(CR, CR_PER);
    await this.link.writeWord(AR, address);
    await this.link.writeWord(CR, CR_PER | CR_STRT);
    await this.finish("erase-failed", `Erasing the page at ${hex(address)}`);
  }

  /** At most a page, which has been erased. */
  async program(address: number, bytes: Uint8Array<ArrayBuffer>): Promise<void> {
    const { ramStart, pageBytes } = this.memory;
    const buffer = ramStart + pageBytes;
    await this.link.writeBlock(buffer, bytes);
    await this.link.writeWord(CR, CR_PG);
    await this.core.call(ramStart, [buffer, address, bytes.length, SR]);
    await this.finish("write-failed", `Programming the page at ${hex(address)}`);
  }

  private async finish(cause: Cause, what: string): Promise<void> {
    let status = 0;
    const isIdle = async (): Promise<boolean> =>
      !((status = await this.link.readWord(SR)) & SR_BSY);
    await waitUntil(isIdle, cause, `${what} did not finish.`);
    if (status & SR_WRPRTERR) throw new FlashFailure("protected", `${what} set WRPRTERR.`);
    if (status & SR_PGERR)
      throw new FlashFailure("erase-failed", `${what} set PGERR: it was not blank.`);
    await this.link.writeWord(CR, 0);
  }
}
