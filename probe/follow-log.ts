// Restarts a board, and reads its log from RAM while the core runs. docs/internals/log-format.md
// has the method.
import type { MemoryMap } from "../boards/board.ts";
import * as layout from "../compiler/link/probe-log.ts";
import { FlashFailure } from "./failure.ts";
import { withHaltedChip } from "./halted-chip.ts";
import { type LogLine, LogRecords, type ReadMemory } from "./log-records.ts";
import { isLostChip, type StLink } from "./st-link.ts";
import { sleep } from "./usb-link.ts";

const { bytesOf, CONTROL, PROBE_LOG_KEY, RECORD, SIGNPOST, packFields, unpackFields } = layout;

/** What one look at the board has brought. */
export interface News {
  lines: LogLine[];
  /**
   * How many steps of the game had begun before these lines were read. It is left out while a game
   * opens, and until a loss has had its L line.
   */
  stepsBegun?: number;
}

export interface RunningBoard {
  /** Where the running cart's globals and memory begin. */
  readonly cartRam: number;
  /** It waits for its turn between two looks at the log, so a listener must not wait for it. */
  readonly read: ReadMemory;
}

export type Listener = (news: News, board: RunningBoard) => void | Promise<void>;
type Signpost = Record<keyof typeof SIGNPOST, number>;

const HEAD_BYTES = (bytesOf(RECORD) + 3) & ~3;
const MAY_WRITE_AT = HEAD_BYTES + CONTROL.key + CONTROL.written;
const BLOCK_BOUNDARY = 1024;
const READS_BETWEEN_LOOKS = 2;
/** A chip that restarts after a crash may not answer for a moment. */
const RETRIES = 5;
const RETRY_MS = 10;

/**
 * Calls the listener after every look, until `stop` is aborted. The board is left running. Throws
 * a FlashFailure.
 */
export function followLog(
  device: USBDevice,
  memory: MemoryMap,
  stop: AbortSignal,
  listener: Listener,
): Promise<void> {
  return withHaltedChip(device, memory, async ({ link, core }) => {
    const reader = new LogReader(link, memory, await readSignpost(link, memory));
    await reader.switchOn();
    await core.resume();
    try {
      // USB sets the pace. A timer would be too coarse on Windows, and in a hidden tab.
      do await listener(await reader.look(), reader);
      while (!stop.aborted);
    } catch (error) {
      throw error instanceof FlashFailure ? asInterruption(error) : error;
    } finally {
      await reader.switchOff().catch(() => undefined);
    }
  });
}

function asInterruption({ reason, message }: FlashFailure): FlashFailure {
  return new FlashFailure(reason === "lost-probe" ? "probe-gone" : "board-gone", message);
}

async function readSignpost(link: StLink, { flashStart }: MemoryMap): Promise<Signpost> {
  const words = [];
  for (const offset of layout.SIGNPOST_OFFSETS)
    words.push(await link.readWord(flashStart + offset));
  const signpost = unpackFields(SIGNPOST, new Uint8Array(Uint32Array.from(words).buffer));
  if (signpost.version === layout.SIGNPOST_VERSION) return signpost;
  throw new FlashFailure("no-log", "The vector table does not say where a log is.");
}

class LogReader implements RunningBoard {
  readonly cartRam: number;
  private readonly control: number;
  private readonly records = new LogRecords((address, bytes) => this.readNow(address, bytes));
  private readonly waitingReads: (() => Promise<void>)[] = [];
  private taken = 0;

  constructor(
    private readonly link: StLink,
    private readonly memory: MemoryMap,
    private readonly signpost: Signpost,
  ) {
    this.cartRam = memory.ramStart + signpost.cartRamAt;
    this.control = memory.ramStart + signpost.controlAt;
  }

  readonly read: ReadMemory = (address, bytes) =>
    new Promise((resolve) =>
      this.waitingReads.push(async () => resolve(await this.readNow(address, bytes))),
    );

  /** The core must be halted. */
  async switchOn(): Promise<void> {
    const values = { key: PROBE_LOG_KEY, written: 0, mayWrite: this.signpost.ringBytes };
    const bytes = Uint8Array.of(...new Uint8Array(HEAD_BYTES), ...packFields(CONTROL, values));
    for (const [index, word] of new Uint32Array(bytes.buffer).entries()) {
      await this.link.writeWord(this.control + 4 * index, word);
    }
  }

  /** Whatever runs after a loss of power may have another use for that word. */
  async switchOff(): Promise<void> {
    const keyAt = this.control + HEAD_BYTES;
    if ((await this.link.readWord(keyAt)) === PROBE_LOG_KEY) await this.link.writeWord(keyAt, 0);
  }

  async look(): Promise<News> {
    const { link, records, signpost } = this;
    for (const read of this.waitingReads.splice(0, READS_BETWEEN_LOOKS)) await read();
    // This comes first, so that the ring holds all the lines of the steps before it.
    const steps = await patiently(() => link.readWord(this.memory.ramStart + signpost.stepsAt));
    const control = await this.readNow(this.control, HEAD_BYTES + bytesOf(CONTROL));
    const { key, written } = unpackFields(CONTROL, control.subarray(HEAD_BYTES));
    const waiting = written - this.taken;
    if (key !== PROBE_LOG_KEY || waiting < 0 || waiting > signpost.ringBytes) {
      throw new FlashFailure("board-gone", "The board's log has been switched off.");
    }
    const losses = unpackFields(RECORD, control);
    // While records wait, their own counts tell where among them the losses were.
    if (waiting > 0) await records.add(await this.takeFromRing(waiting));
    else records.countLosses(losses, steps);

    const lines = records.take();
    const isOpening = records.isOpeningGame || lines.some(({ kind }) => kind === "G");
    const isLossUntold = losses.lostLines !== records.lostLines;
    return { lines, stepsBegun: isOpening || isLossUntold ? undefined : steps };
  }

  private async takeFromRing(count: number): Promise<Uint8Array> {
    const { ringAt, ringBytes } = this.signpost;
    const [ring, from] = [this.memory.ramStart + ringAt, this.taken % ringBytes];
    const first = await this.readNow(ring + from, Math.min(count, ringBytes - from));
    const rest = await this.readNow(ring, count - first.length);
    this.taken += count;
    await patiently(() => this.link.writeWord(this.control + MAY_WRITE_AT, this.taken + ringBytes));
    return Uint8Array.of(...first, ...rest);
  }

  private async readNow(address: number, count: number): Promise<Uint8Array> {
    const [start, end] = [address & ~3, (address + count + 3) & ~3];
    const words = new Uint8Array(end - start);
    for (let at = start, length; count > 0 && at < end; at += length) {
      const bytes = (length = Math.min(end - at, BLOCK_BOUNDARY - (at % BLOCK_BOUNDARY)));
      words.set(await patiently(() => this.link.readBlock(at, bytes)), at - start);
    }
    return words.slice(address - start, address - start + count);
  }
}

async function patiently<Result>(access: () => Promise<Result>): Promise<Result> {
  for (let left = RETRIES; ; left--) {
    try {
      return await access();
    } catch (error) {
      if (!isLostChip(error) || left === 0) throw error;
      await sleep(RETRY_MS);
    }
  }
}
