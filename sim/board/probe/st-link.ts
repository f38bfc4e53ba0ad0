import { Violation } from "../violation.ts";
import type { VirtualBoard } from "../virtual-board.ts";
import { littleEndian } from "../../../compiler/pack/encodings.ts";
import { blockLengthOf, type DebugCommand, DebugCommands } from "./debug-commands.ts";
import { OPENS_PORTS_SINCE, Status } from "./debug-commands.ts";

export const VENDOR_ID = 0x0483;
/** The other version is a V2's S number and a V2-1's M number. */
export const MODELS = {
  V2: { productId: 0x3748, outEndpoint: 2, otherVersion: 7 },
  "V2-1": { productId: 0x374b, outEndpoint: 1, otherVersion: 26 },
} as const;

export interface ProbeOptions {
  model?: keyof typeof MODELS;
  /** The J number of the probe's firmware. */
  firmware?: number;
  /** The board has no power but the probe's. */
  powersBoard?: boolean;
  /** From J28, it reaches the chip only through an opened access port. No real one is known to insist. */
  needsOpenPort?: boolean;
}

/** The probe is not on the USB. */
export class Unplugged extends Error {}

enum Mode {
  Dfu,
  Idle,
  Debug,
}

const COMMAND_BYTES = 16;
/** A round trip on full-speed USB. */
const COMMAND_MS = 1;
const DEBUG = 0xf2;
const SWD = 0xa3;
/** The probe's ADC reads its 1.2 V reference, and half of the chip's supply. */
const REFERENCE_READING = 1489;
const SUPPLY_READING = 2047;

const named = (command: Buffer): string =>
  [...command.subarray(0, 2)].map((byte) => byte.toString(16).padStart(2, "0")).join(" ");

/**
 * An ST-Link on a virtual board's SWD header, as its two bulk endpoints show it. The board's time
 * passes with each command. A broken rule of the probe or of the chip throws a Violation.
 */
export class VirtualStLink {
  readonly model: (typeof MODELS)[keyof typeof MODELS];
  readonly firmware: number;
  /** Whether the SWD wires reach the board. */
  isWired = true;
  isPluggedIn = true;
  /** How many commands it will take and ignore, as after another program. A USB reset ends that. */
  commandsToMiss = 0;
  /** The last command was one of those, so no reply will come. */
  hasMissedCommand = false;
  commands = 0;
  /** Commands, their data and their replies. */
  transfers = 0;
  onUnplug = (): void => {};

  private mode = Mode.Dfu;
  private reply: number[] = [];
  private awaitingData?: Buffer;
  private pull?: { counter: "commands" | "transfers"; at: number };
  private readonly debugCommands: DebugCommands;

  /** By their first bytes. None of them needs the chip. */
  private readonly ownCommands: Partial<Record<string, DebugCommand>> = {
    "f1 00": { run: () => this.version() },
    "f1 80": { run: () => this.version() },
    "f5 00": { run: () => [this.mode, 0] },
    "f3 07": { run: () => this.changeMode(this.mode === Mode.Dfu ? Mode.Idle : this.mode) },
    "f7 00": {
      since: 13,
      run: () =>
        [REFERENCE_READING, this.reachesChip ? SUPPLY_READING : 0].flatMap((n) => littleEndian(n)),
    },
    "f2 21": { run: () => this.changeMode(Mode.Idle) },
    "f2 30": { run: (command) => this.enterSwd(command) },
    // The reset line, which the header lacks, and the rate of SWD.
    "f2 3c": { run: () => [Status.Done, 0] },
    "f2 43": { since: 22, run: () => [Status.Done, 0] },
  };

  constructor(
    private readonly board: VirtualBoard,
    private readonly options: ProbeOptions = {},
  ) {
    this.model = MODELS[options.model ?? "V2"];
    this.firmware = options.firmware ?? 37;
    const needsOpenPort = Boolean(options.needsOpenPort) && this.firmware >= OPENS_PORTS_SINCE;
    this.debugCommands = new DebugCommands(board, () => this.reachesChip, needsOpenPort);
  }

  /** The chip answers WAIT for this long, by the computer's clock. */
  stallFor(ms: number): void {
    this.debugCommands.stalledUntil = Date.now() + ms;
  }

  resetUsb(): void {
    this.reply = [];
    this.awaitingData = undefined;
    this.commandsToMiss = 0;
    this.hasMissedCommand = false;
  }

  /** The n-th from now will find the cable gone, the next being 1. */
  pullCableAt(n: number, counter: "commands" | "transfers" = "commands"): void {
    this.pull = { counter, at: this[counter] + n };
  }

  pullCable(): void {
    this.isPluggedIn = false;
    this.pull = undefined;
    if (this.options.powersBoard) this.board.chip.powerOff();
    this.onUnplug();
  }

  /** The probe starts afresh. The chip stays as it was left, unless it lost its power. */
  plugIn(): void {
    if (this.isPluggedIn) this.pullCable();
    this.isPluggedIn = true;
    this.mode = Mode.Dfu;
    this.resetUsb();
    if (this.options.powersBoard) this.board.powerCycle();
  }

  /** A command, or the data that follows one. */
  send(bytes: Uint8Array): void {
    const { awaitingData } = this;
    this.count(awaitingData ? 0 : 1);
    if (awaitingData) {
      this.awaitingData = undefined;
      const length = blockLengthOf(awaitingData);
      if (bytes.length !== length) {
        throw new Violation(`The probe awaits ${length} bytes of data, not ${bytes.length}`);
      }
      return this.execute(awaitingData, Buffer.from(bytes));
    }
    if (this.reply.length > 0)
      throw new Violation("A command is sent before the last reply is read");
    if (bytes.length !== COMMAND_BYTES) {
      throw new Violation(`A command has ${COMMAND_BYTES} bytes, not ${bytes.length}`);
    }
    this.hasMissedCommand = this.commandsToMiss > 0;
    if (this.hasMissedCommand) return void this.commandsToMiss--;
    const command = Buffer.from(bytes);
    if (this.find(command).takesData) this.awaitingData = command;
    else this.execute(command, Buffer.alloc(0));
  }

  receive(maxBytes: number): Uint8Array {
    this.count(0);
    const { reply } = this;
    if (reply.length === 0) throw new Violation("A reply is awaited, but none will come");
    if (reply.length > maxBytes) {
      throw new Violation(`The reply has ${reply.length} bytes, but only ${maxBytes} are read`);
    }
    this.reply = [];
    return Uint8Array.from(reply);
  }

  private get reachesChip(): boolean {
    return this.isWired && this.board.isPowered;
  }

  private count(commands: number): void {
    if (!this.isPluggedIn) throw new Unplugged();
    this.commands += commands;
    this.transfers++;
    if (!this.pull || this[this.pull.counter] < this.pull.at) return;
    this.pullCable();
    throw new Unplugged();
  }

  private find(command: Buffer): DebugCommand {
    const name = named(command);
    const own = this.ownCommands[name];
    const found = own ?? (command[0] === DEBUG ? this.debugCommands.all[command[1]] : undefined);
    if (!found) throw new Violation(`The probe's command ${name} is not modelled`);
    if (this.firmware < (found.since ?? 0)) {
      throw new Violation(`Command ${name} needs firmware J${found.since}, not J${this.firmware}`);
    }
    if (this.mode === Mode.Dfu && !/^f[135]/.test(name)) {
      throw new Violation(`Command ${name} is sent while the probe is in DFU mode`);
    }
    if (!own && this.mode !== Mode.Debug) {
      throw new Violation(`Command ${name} is sent before SWD is entered`);
    }
    return found;
  }

  private execute(command: Buffer, data: Buffer): void {
    this.board.run(COMMAND_MS);
    this.reply = this.find(command).run(command, data);
  }

  private version(): number[] {
    const version = (2 << 12) | (this.firmware << 6) | this.model.otherVersion;
    const ids = [VENDOR_ID, this.model.productId].flatMap((id) => littleEndian(id, 2));
    return [version >> 8, version & 0xff, ...ids];
  }

  private changeMode(mode: Mode): number[] {
    this.mode = mode;
    return [];
  }

  private enterSwd(command: Buffer): number[] {
    if (command[2] !== SWD) throw new Violation("The header has only SWD, and no JTAG");
    this.mode = Mode.Debug;
    this.debugCommands.isPortOpen = false;
    if (!this.reachesChip) return [Status.NoChip, 0];
    this.board.chip.attachDebugger();
    return [Status.Done, 0];
  }
}
