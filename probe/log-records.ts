// Turns the records in the probe's ring into the lines that a board would send to its UART.
import { BLOCK_PLACE, bytesOf, RECORD, unpackFields } from "../compiler/link/probe-log.ts";
import { wordCrc } from "../compiler/link/word-crc.ts";

/** docs/internals/log-format.md has the kinds. */
export interface LogLine {
  kind: string;
  text: string;
  /** How many steps of the game had begun. */
  step: number;
}

export type ReadMemory = (address: number, bytes: number) => Promise<Uint8Array>;
type Losses = Record<"lostTexts" | "lostLines", number>;

/** How the notice begins that counts them. The game replays all the same. */
export const LOST_TEXTS = "Lines of console.log lost";
const BLOCK_BYTES_PER_LINE = 32;

export class LogRecords {
  private lines: LogLine[] = [];
  private losses: Losses = { lostTexts: 0, lostLines: 0 };
  /** A game's first line waits here for its block, so that the two are given together. */
  private opening?: LogLine;

  constructor(private readonly read: ReadMemory) {}

  get isOpeningGame(): boolean {
    return this.opening !== undefined;
  }

  /** The board's count of the game's lost lines, as far as the lines so far have told of it. */
  get lostLines(): number {
    return this.losses.lostLines;
  }

  /** Takes whole records. */
  async add(bytes: Uint8Array): Promise<void> {
    for (let at = 0; at < bytes.length;) {
      const head = unpackFields(RECORD, bytes.subarray(at, (at += bytesOf(RECORD))));
      const body = bytes.subarray(at, (at += head.count));
      const { step } = head;
      const kind = String.fromCharCode(head.kind);
      const line = { kind, text: String.fromCharCode(...body), step };
      this.countLosses(head, step);
      if (kind === "A") await this.fetchBlock(body, step);
      else if (kind === "B") this.addBlock(body, step);
      else if (kind === "G") this.open(line);
      else this.lines.push(line);
    }
  }

  /** Takes the board's counts, which wrap at 16 bits. */
  countLosses({ lostTexts, lostLines }: Losses, step: number): void {
    const texts = (lostTexts - this.losses.lostTexts) & 0xffff;
    const others = (lostLines - this.losses.lostLines) & 0xffff;
    this.losses = { lostTexts, lostLines };
    if (texts) this.lines.push({ kind: "F", text: `${LOST_TEXTS}: ${texts}`, step });
    if (others) this.lose(others, step);
  }

  take(): LogLine[] {
    return this.lines.splice(0);
  }

  private open(next: LogLine | undefined): void {
    if (this.opening) this.lines.push(this.opening);
    this.opening = next;
  }

  /** The cart may have changed it by now. */
  private async fetchBlock(place: Uint8Array, step: number): Promise<void> {
    const { address, words, crc } = unpackFields(BLOCK_PLACE, place);
    const block = await this.read(address, 4 * words);
    if (wordCrc(block) === crc) this.addBlock(block, step);
    else this.lose(Math.ceil(block.length / BLOCK_BYTES_PER_LINE), step);
  }

  private lose(count: number, step: number): void {
    this.open(undefined);
    this.lines.push({ kind: "L", text: `${count}`, step });
  }

  private addBlock(block: Uint8Array, step: number): void {
    // Without its game's first line, which was lost, it is of no use.
    if (!this.opening) return;
    this.open(undefined);
    for (let at = 0; at < block.length; at += BLOCK_BYTES_PER_LINE) {
      const part = block.subarray(at, at + BLOCK_BYTES_PER_LINE);
      const digits = Array.from(part, (byte) => byte.toString(16).padStart(2, "0"));
      this.lines.push({ kind: "B", text: digits.join("").toUpperCase(), step });
    }
  }
}
