// The time that a cart takes on the chip: its Wasm counts the interpreter's, and this adds the console's.
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../../assembly/console/contract.ts";
import {
  CPU_HZ,
  CYCLES_EXPORT,
  DEFAULT_PANEL,
  type Panel,
} from "../../../compiler/meter/chip-time.ts";

/** Of firmware/paint.c and its drivers, as the virtual board counts them. */
const CYCLES = { paint: 200, command: 110, bufferedPixel: 13, logLine: 600, loggedLetter: 100 };
/** What one DMA transfer holds, which the cart need not wait for. */
const BUFFER_PIXELS = 20;
const RANGE_BYTES = 4;

/** In cycles. */
export interface Work {
  /** From its start until the processor is free. */
  total: number;
  /** The part of that in which the console waits for the panel's wire. */
  waiting: number;
  /** How long the wire is busy. */
  wire: number;
}

export class ChipMeter {
  panel: Panel = DEFAULT_PANEL;
  private readonly spent: { value: number };
  private takenAt = 0;
  private waiting = 0;
  private wire = 0;
  /** The count at the end of the last paint, and how long the wire then had still to go. */
  private paintedAt = 0;
  private leftToSend = 0;
  /** The panel is told its columns and its rows only when they change. */
  private columns = -1;
  private rows = -1;

  /** In a Wasm that is not metered, only the imports take time. */
  constructor(exports: WebAssembly.Exports) {
    this.spent = (exports[CYCLES_EXPORT] as WebAssembly.Global | undefined) ?? { value: 0 };
  }

  /** What a byte to the panel takes. */
  get byteCycles(): number {
    return (8 * CPU_HZ) / this.panel.spiHz;
  }

  /** All that the cart has done since this was last called, which must be under 30 s of it. */
  take(): Work {
    const { takenAt, waiting, wire } = this;
    this.takenAt = this.spent.value;
    this.waiting = this.wire = this.leftToSend = 0;
    return { total: (this.takenAt - takenAt) | 0, waiting, wire };
  }

  addLog(text: string): void {
    this.spent.value += CYCLES.logLine + CYCLES.loggedLetter * text.length;
  }

  /** A rectangle of the screen goes to the panel. */
  addPaint(left: number, top: number, width: number, height: number): void {
    const { scale, bytesPerPixel } = this.panel;
    const margin = (SCREEN_WIDTH - this.panel.width / scale) / 2;
    const [x, y] = [Math.max(left, margin), Math.max(top, 0)];
    const across = Math.min(left + width, SCREEN_WIDTH - margin) - x;
    const down = Math.min(top + height, SCREEN_HEIGHT) - y;
    if (across <= 0 || down <= 0) return void (this.spent.value += CYCLES.paint);

    const [columns, rows] = [(x << 8) | across, (y << 8) | down];
    const ranges = Number(columns !== this.columns) + Number(rows !== this.rows);
    [this.columns, this.rows] = [columns, rows];
    const byte = this.byteCycles;
    const pixel = scale * bytesPerPixel * byte;
    const pixels = across * down * scale;
    const buffered = Math.min(pixels, BUFFER_PIXELS);
    const sending = (1 + ranges + ranges * RANGE_BYTES) * byte + pixels * pixel;

    const now = this.spent.value;
    const preparing = CYCLES.paint + buffered * CYCLES.bufferedPixel;
    const forLastPaint = Math.max(0, this.leftToSend - ((now - this.paintedAt) >>> 0) - preparing);
    this.leftToSend = buffered * pixel;
    const waiting = forLastPaint + (1 + ranges) * CYCLES.command + sending - this.leftToSend;
    this.spent.value = this.paintedAt = (now + preparing + waiting) | 0;
    this.waiting += waiting;
    this.wire += sending;
  }
}
