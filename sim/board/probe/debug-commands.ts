// The commands that begin with F2. ST does not publish them; they are as OpenOCD sends them.
import { BASE, OFFSETS } from "../chip/registers.ts";
import { Violation } from "../violation.ts";
import type { VirtualBoard } from "../virtual-board.ts";
import { littleEndian } from "../../../compiler/pack/encodings.ts";
import { AccessPort, BusFault } from "./access-port.ts";

export enum Status {
  Done = 0x80,
  NoChip = 0x09,
  Wait = 0x10,
  BusFault = 0x11,
  PortError = 0x16,
  PortClosed = 0x1d,
}

const PORT_ID = { st: 0x1ba01477, clone: 0x2ba01477 };
/** On a Cortex-M3, the address counts up within this many bytes only. */
const BLOCK_BOUNDARY = 4096;
const MAX_BYTE_BLOCK = 64;
/** A transfer on SWD is 46 clocks, at the probe's default of 1.8 MHz. */
const TRANSFER_MS = 46 / 1800;
const RESET_REQUEST = 0x05fa0004;
const REGISTERS_IN_ALL = 19;
export const OPENS_PORTS_SINCE = 28;

export interface DebugCommand {
  /** The first firmware that has it. */
  since?: number;
  /** Whether as many bytes as its length says follow it. */
  takesData?: boolean;
  run(command: Buffer, data: Buffer): number[];
}

export const blockLengthOf = (command: Buffer): number => command.readUInt16LE(6);

/** What an ST-Link does on SWD once it is in debug mode, by the command's second byte. */
export class DebugCommands {
  private readonly port: AccessPort;
  private lastBlock = Status.Done;
  isPortOpen = false;
  /** By the computer's clock, since that is the one that a driver waits by. */
  stalledUntil = 0;

  readonly all: Partial<Record<number, DebugCommand>> = {
    0x07: this.blockRead(4),
    0x08: this.blockWrite(4),
    0x0c: this.blockRead(1),
    0x0d: this.blockWrite(1),
    0x22: { run: () => littleEndian(this.reachesChip() ? this.portId : 0) },
    0x31: this.ofDebugPort(12, () => [this.portId]),
    0x32: this.withStatus(2, () => this.port.write(BASE.SCB + OFFSETS.SCB.AIRCR, 4, RESET_REQUEST)),
    0x33: this.withStatus(8, (command) => [this.board.chip.debug.readRegister(command[2])]),
    0x34: this.withStatus(2, (command) => {
      this.board.chip.debug.writeRegister(command[2], command.readUInt32LE(3));
    }),
    0x35: this.withStatus(2, (command) => this.write(command, 4, command.subarray(6, 10))),
    0x36: this.withStatus(8, (command) => [this.port.read(command.readUInt32LE(2), 4)]),
    0x3a: this.withStatus(88, () =>
      Array.from({ length: REGISTERS_IN_ALL }, (_, n) => this.board.chip.debug.readRegister(n)),
    ),
    0x3b: { run: () => littleEndian(this.lastBlock, 2) },
    0x3e: { since: 15, run: () => [this.lastBlock, ...Array(11).fill(0)] },
    0x47: { ...this.blockRead(2), since: 26 },
    0x48: { ...this.blockWrite(2), since: 26 },
    // Opening and closing the one access port.
    0x4b: { ...this.ofDebugPort(2, () => void (this.isPortOpen = true)), since: OPENS_PORTS_SINCE },
    0x4c: {
      ...this.ofDebugPort(2, () => void (this.isPortOpen = false)),
      since: OPENS_PORTS_SINCE,
    },
  };

  constructor(
    private readonly board: VirtualBoard,
    private readonly reachesChip: () => boolean,
    private readonly needsOpenPort: boolean,
  ) {
    this.port = new AccessPort(board);
  }

  private get portId(): number {
    return PORT_ID[this.board.chip.options.isClone ? "clone" : "st"];
  }

  private attempt(action: () => void, usesAccessPort = true): Status {
    if (!this.reachesChip()) return Status.PortError;
    if (usesAccessPort && this.needsOpenPort && !this.isPortOpen) return Status.PortClosed;
    if (usesAccessPort && Date.now() < this.stalledUntil) return Status.Wait;
    try {
      action();
      return Status.Done;
    } catch (error) {
      if (error instanceof BusFault) return Status.BusFault;
      throw error;
    }
  }

  private ofDebugPort(bytes: number, action: () => number[] | void): DebugCommand {
    return this.withStatus(bytes, action, false);
  }

  /** A reply of a status and then some words, cut or padded to its length. */
  private withStatus(
    bytes: number,
    action: (command: Buffer) => number[] | void,
    usesAccessPort = true,
  ): DebugCommand {
    return {
      run: (command) => {
        let words: number[] = [];
        const status = this.attempt(() => (words = action(command) ?? []), usesAccessPort);
        const reply = [status, ...words].flatMap((word) => littleEndian(word));
        return Array.from({ length: bytes }, (_, index) => reply[index] ?? 0);
      },
    };
  }

  private blockRead(size: number): DebugCommand {
    return {
      run: (command) => {
        const length = this.beginBlock(command, size);
        const address = command.readUInt32LE(2);
        // The probe pads a single byte to two.
        const reply: number[] = Array(Math.max(2, length)).fill(0);
        this.lastBlock = this.attempt(() => {
          for (let at = 0; at < length; at += size) {
            reply.splice(at, size, ...littleEndian(this.port.read(address + at, size), size));
          }
        });
        return reply;
      },
    };
  }

  private blockWrite(size: number): DebugCommand {
    return {
      takesData: true,
      run: (command, data) => {
        this.beginBlock(command, size);
        this.lastBlock = this.attempt(() => this.write(command, size, data));
        return [];
      },
    };
  }

  private write(command: Buffer, size: number, data: Buffer): void {
    const address = command.readUInt32LE(2);
    for (let at = 0; at < data.length; at += size) {
      this.port.write(address + at, size, data.readUIntLE(at, size));
    }
    this.port.finishWriting(address, data.length);
  }

  /** Checks a block, lets its time on the wire pass, and gives its length. */
  private beginBlock(command: Buffer, size: number): number {
    const length = blockLengthOf(command);
    if (length === 0 || length % size || (size === 1 && length > MAX_BYTE_BLOCK)) {
      throw new Violation(`The probe cannot move ${length} bytes, ${size} at a time`);
    }
    if ((command.readUInt32LE(2) % BLOCK_BOUNDARY) + length > BLOCK_BOUNDARY) {
      throw new Violation("A block crosses a 4 KB boundary");
    }
    this.board.run((length / size) * TRANSFER_MS);
    return length;
  }
}
