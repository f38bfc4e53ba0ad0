// The ST-Link's commands. ST does not publish them: these are as OpenOCD and webstlink send them.
import { FlashFailure, hex } from "./failure.ts";
import { sleep, type UsbLink } from "./usb-link.ts";

const COMMAND_BYTES = 16;
const VERSION = [0xf1];
const MODE = [0xf5];
const LEAVE_DFU = [0xf3, 0x07];
const LEAVE_SWIM = [0xf4, 0x01];
const VOLTAGE = [0xf7];
const ENTER_SWD = [0xf2, 0x30, 0xa3];
const LEAVE_DEBUG = [0xf2, 0x21];
const DEBUG_PORT_ID = [0xf2, 0x31];
const OPEN_ACCESS_PORT = [0xf2, 0x4b, 0];
const WRITE_REGISTER = [0xf2, 0x34];
const WRITE_WORD = [0xf2, 0x35];
const READ_WORD = [0xf2, 0x36];
const READ_BLOCK = [0xf2, 0x07];
const WRITE_BLOCK = [0xf2, 0x08];
const BLOCK_STATUS = [0xf2, 0x3e];
const OLD_BLOCK_STATUS = [0xf2, 0x3b];

/** The command that leaves each mode. A probe powers up in DFU. */
const LEAVE_MODE: Readonly<Record<number, number[]>> = {
  0: LEAVE_DFU,
  2: LEAVE_DEBUG,
  3: LEAVE_SWIM,
};

/** The firmware's J number from which each command is there. */
const SINCE = { swd: 11, voltage: 13, blockStatus: 15, openAccessPort: 28 };

const DONE = 0x80;
/** The chip's access port or debug port asks for the command again. */
const WAITS = [0x10, 0x14];
const LONGEST_PAUSE_MS = 128;
const LOWEST_VOLTS = 1.5;

/** The chip asked to wait through all of the pauses. */
export class Stalled extends FlashFailure {}

/** Reads and writes the chip over SWD. */
export class StLink {
  private firmware = 0;
  private isInDebugMode = false;

  constructor(private readonly usb: UsbLink) {}

  /** Gives the ID of the chip's debug port. */
  async connect(): Promise<number> {
    this.firmware = ((await this.usb.greet(padded(VERSION), 6)).getUint16(0) >> 6) & 0x3f;
    if (this.firmware < SINCE.swd) {
      throw new FlashFailure("old-firmware", `The probe's firmware is J${this.firmware}.`);
    }
    const leave = LEAVE_MODE[(await this.ask(MODE, 2)).getUint8(0)];
    if (leave) await this.tell(leave);
    this.isInDebugMode = true;
    try {
      await this.askChip("Entering SWD", ENTER_SWD, 2);
      const id = (await this.askChip("Reading the ID", DEBUG_PORT_ID, 12)).getUint32(4, true);
      // OpenOCD goes on whatever the answer is, and st-flash does without.
      if (this.firmware >= SINCE.openAccessPort) await this.ask(OPEN_ACCESS_PORT, 2);
      return id;
    } catch (error) {
      if (!isLostChip(error)) throw error;
      throw await this.whyNoChip(error.message);
    }
  }

  async disconnect(): Promise<void> {
    if (this.isInDebugMode) await this.tell(LEAVE_DEBUG);
    // On macOS, a probe that has had an odd number of transfers misses the next program's first.
    if (this.usb.sent % 2) await this.ask(MODE, 2);
  }

  async readWord(address: number): Promise<number> {
    const command = [...READ_WORD, ...word(address)];
    return (await this.askChip(`Reading ${hex(address)}`, command, 8)).getUint32(4, true);
  }

  async writeWord(address: number, value: number): Promise<void> {
    await this.askChip(
      `Writing ${hex(address)}`,
      [...WRITE_WORD, ...word(address), ...word(value)],
      2,
    );
  }

  /** The core must be halted. */
  async writeRegister(index: number, value: number): Promise<void> {
    await this.askChip(`Writing register ${index}`, [...WRITE_REGISTER, index, ...word(value)], 2);
  }

  /** A block is whole words, and does not cross a 1 KB boundary. */
  async readBlock(address: number, length: number): Promise<Uint8Array> {
    const { buffer, byteOffset } = await this.untilDone(
      `Reading from ${hex(address)}`,
      async () => {
        const data = await this.ask([...READ_BLOCK, ...word(address), ...word(length)], length);
        return [await this.blockStatus(), data];
      },
    );
    return new Uint8Array(buffer, byteOffset, length);
  }

  async writeBlock(address: number, bytes: Uint8Array<ArrayBuffer>): Promise<void> {
    await this.untilDone(`Writing from ${hex(address)}`, async () => {
      await this.tell([...WRITE_BLOCK, ...word(address), ...word(bytes.length)]);
      await this.usb.send(bytes);
      return [await this.blockStatus(), undefined];
    });
  }

  private async blockStatus(): Promise<number> {
    const isOld = this.firmware < SINCE.blockStatus;
    return (await (isOld ? this.ask(OLD_BLOCK_STATUS, 2) : this.ask(BLOCK_STATUS, 12))).getUint8(0);
  }

  /** The voltage is only a clue: with three wires, a probe may read none on a working board. */
  private async whyNoChip(seen: string): Promise<FlashFailure> {
    if (this.firmware < SINCE.voltage) return new FlashFailure("no-chip", seen);
    const reply = await this.ask(VOLTAGE, 8);
    const volts = (2.4 * reply.getUint32(4, true)) / reply.getUint32(0, true);
    const cause = volts < LOWEST_VOLTS ? "no-power" : "no-chip";
    return new FlashFailure(cause, `${seen} The probe measures ${volts.toFixed(1)} V.`);
  }

  private askChip(what: string, command: number[], replyBytes: number): Promise<DataView> {
    return this.untilDone(what, async () => {
      const reply = await this.ask(command, replyBytes);
      return [reply.getUint8(0), reply];
    });
  }

  private async untilDone<Result>(
    what: string,
    attempt: () => Promise<[status: number, result: Result]>,
  ): Promise<Result> {
    for (let pauseMs = 1; ; pauseMs *= 2) {
      const [status, result] = await attempt();
      if (status === DONE) return result;
      const seen = `${what} failed with status ${hex(status, 2)}.`;
      if (!WAITS.includes(status)) throw new FlashFailure("lost-chip", seen);
      if (pauseMs > LONGEST_PAUSE_MS) throw new Stalled("lost-chip", seen);
      await sleep(pauseMs);
    }
  }

  private async ask(command: number[], replyBytes: number): Promise<DataView> {
    await this.tell(command);
    return this.usb.receive(replyBytes);
  }

  private tell(command: number[]): Promise<void> {
    return this.usb.send(padded(command));
  }
}

function padded(command: number[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(COMMAND_BYTES);
  bytes.set(command);
  return bytes;
}

/** The probe answered, but the chip did not. */
export function isLostChip(error: unknown): error is FlashFailure {
  return error instanceof FlashFailure && error.reason === "lost-chip";
}

/** Little-endian. A 16-bit length ends its command, so its upper half falls on the padding. */
function word(value: number): number[] {
  return [0, 8, 16, 24].map((shift) => (value >>> shift) & 0xff);
}
