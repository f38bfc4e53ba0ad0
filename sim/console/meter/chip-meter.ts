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
/** What a call takes of a drawing queue, and what one slice of a large fill paints. */
const QUEUE = { callBytes: 3, callCycles: 700, sliceCycles: 600, slicePixels: 256 };

/** In cycles. */
export interface Work {
  /** From its start until the processor is free. */
  total: number;
  /** The painting that it has left in the drawing queue, for the time between steps. */
  queued: number;
  /** The part of those two in which the console waits for the panel's wire. */
  waiting: number;
  /** How long the wire is busy. */
  wire: number;
}

export class ChipMeter {
  panel: Panel = DEFAULT_PANEL;
  private readonly spent: { value: number };
  private takenAt = 0;
  private queued = 0;
  private waiting = 0;
  private wire = 0;
  /** The first picture is not queued. */
  private queueRoom = 0;
  /** The count at the end of the last paint, and how long the wire then had still to go. */
  private paintedAt = 0;
  private leftToSend = 0;
  /** The panel is told its columns and its rows only when they change. */
  private columns = -1;
  private rows = -1;

  /** In a Wasm that is not metered, only the imports take time. */
  constructor(
    exports: WebAssembly.Exports,
    private readonly queueBytes = 0,
  ) {
    this.spent = (exports[CYCLES_EXPORT] as WebAssembly.Global | undefined) ?? { value: 0 };
  }

  /** What a byte to the panel takes. */
  get byteCycles(): number {
    return (8 * CPU_HZ) / this.panel.spiHz;
  }

  /** All that the cart has done since this was last called, which must be under 30 s of it. */
  take(): Work {
    const { takenAt, queued, waiting, wire } = this;
    this.takenAt = this.spent.value;
    this.queued = this.waiting = this.wire = this.leftToSend = 0;
    this.queueRoom = this.queueBytes;
    return { total: (this.takenAt - takenAt) | 0, queued, waiting, wire };
  }

  addLog(text: string): void {
    this.spent.value += CYCLES.logLine + CYCLES.loggedLetter * text.length;
  }

  /** A rectangle of the screen goes to the panel. `isMore` says that it is of the same call as the last. */
  addPaint(left: number, top: number, width: number, height: number, isMore = false): void {
    const margin = (SCREEN_WIDTH - this.panel.width / this.panel.scale) / 2;
    const [x, y] = [Math.max(left, margin), Math.max(top, 0)];
    const across = Math.max(0, Math.min(left + width, SCREEN_WIDTH - margin) - x);
    const down = Math.max(0, Math.min(top + height, SCREEN_HEIGHT) - y);
    let now = this.spent.value;
    let cycles = across * down > 0 ? this.send(x, y, across, down, now) : CYCLES.paint;
    if (this.queueBytes > 0) {
      cycles += QUEUE.sliceCycles * Math.ceil((across * down) / QUEUE.slicePixels);
      if (!isMore)
        [now, this.queueRoom] = [now + QUEUE.callCycles, this.queueRoom - QUEUE.callBytes];
    }
    if (this.queueRoom > 0) this.queued += cycles;
    else now += cycles;
    this.spent.value = this.paintedAt = now | 0;
  }

  /** Gives the time for which the processor is held up. */
  private send(x: number, y: number, across: number, down: number, now: number): number {
    const { scale, bytesPerPixel } = this.panel;
    const [columns, rows] = [(x << 8) | across, (y << 8) | down];
    const ranges = Number(columns !== this.columns) + Number(rows !== this.rows);
    [this.columns, this.rows] = [columns, rows];
    const pixel = scale * bytesPerPixel * this.byteCycles;
    const pixels = across * down * scale;
    const buffered = Math.min(pixels, BUFFER_PIXELS);
    const sending = (1 + ranges + ranges * RANGE_BYTES) * this.byteCycles + pixels * pixel;

    const preparing = CYCLES.paint + buffered * CYCLES.bufferedPixel;
    const meanwhile = this.queueRoom > 0 ? QUEUE.sliceCycles : (now - this.paintedAt) >>> 0;
    const forLastPaint = Math.max(0, this.leftToSend - meanwhile - preparing);
    this.leftToSend = buffered * pixel;
    const waiting = forLastPaint + (1 + ranges) * CYCLES.command + sending - this.leftToSend;
    this.waiting += waiting;
    this.wire += sending;
    return preparing + waiting;
  }
}
