import { type BlockKind, Report } from "../../assembly/console/contract.ts";
import type { ConsoleExports } from "./calls.ts";
import { type CartInfo, infoOf, INITIALISE_EXPORT } from "../../compiler/cart-info.ts";
import { ChipMeter } from "./meter/chip-meter.ts";
import { Globals } from "./globals.ts";
import { Imports } from "./imports.ts";
import { Screen } from "./screen.ts";
import type { Arrival } from "./script/replay.ts";
import { explainTrap } from "./trap.ts";

/** What the wire carries at 115,200 baud, and what may wait for it on the chip. */
const SENT_BYTES_A_STEP = 11.52;
const WAITING_BYTES = 512;
/** As on the chip, a cart with a stop message waits for room for its whole queue. */
const ROOM_FOR_A_QUEUE = 150;

interface Linked {
  imports: Imports;
  instance: WebAssembly.Instance;
}

type HostClass<Host> = new (module: WebAssembly.Module, screen: Screen, linked: Linked) => Host;

function link(module: WebAssembly.Module, screen: Screen): Linked {
  const imports = new Imports(screen, infoOf(module));
  return { imports, instance: new WebAssembly.Instance(module, imports.modules) };
}

/**
 * One instance of any cart, and its screen. It works in Node and in a browser. Its methods throw a
 * CartTrap when the cart stops; after a call straight to `exports`, `explain` makes one.
 */
export class CartHost<Exports extends ConsoleExports = ConsoleExports> {
  readonly info: CartInfo;
  readonly exports: Exports;
  /** From the cart's address 0 to the end of the Wasm page. */
  readonly memory: Uint8Array;
  /** The time that the cart's calls would take on the chip. */
  readonly meter: ChipMeter;
  /** Gets each byte that the cart sends. */
  onTransmit?: (byte: number) => void;
  /** Gets the text of each `console.log`. */
  onLog?: (text: string) => void;

  private readonly imports: Imports;
  private readonly added: WebAssembly.Exports;
  private readonly globals: Globals;
  private readonly pristine: Uint8Array;
  private roomToSend = WAITING_BYTES;

  /** Like the constructor, but some browsers refuse that on their main thread. */
  static async load<Host>(
    this: HostClass<Host>,
    module: WebAssembly.Module,
    screen: Screen = new Screen(),
  ): Promise<Host> {
    const imports = new Imports(screen, infoOf(module));
    const instance = await WebAssembly.instantiate(module, imports.modules);
    return new this(module, screen, { imports, instance });
  }

  constructor(
    readonly module: WebAssembly.Module,
    readonly screen: Screen = new Screen(),
    { imports, instance }: Linked = link(module, screen),
  ) {
    this.info = infoOf(module);
    this.imports = imports;
    this.added = instance.exports;
    this.exports = instance.exports as unknown as Exports;
    const { buffer } = instance.exports.memory as WebAssembly.Memory;
    this.memory = imports.memory = new Uint8Array(buffer, this.info.memoryStart);
    const meter = (this.meter = new ChipMeter(instance.exports, this.info.drawQueueBytes));
    screen.onPaint = meter.addPaint.bind(meter);
    imports.onLog = (text) => {
      meter.addLog(text);
      this.onLog?.(text);
    };
    this.globals = new Globals(instance.exports);
    this.pristine = this.snapshot();
    screen.useArt(this.info);
    try {
      this.initialise();
    } catch {
      // `start` will meet it again, when there is someone to tell.
    }
  }

  /** 0 for a cart that stores nothing. */
  get blockBytes(): number {
    return this.exports.block ? (this.exports.blockBytes?.() ?? 0) : 0;
  }

  /** Whether the cart can paint everything afresh, so that no picture has to be kept for it. */
  get canRepaint(): boolean {
    return "repaint" in this.exports;
  }

  /** All of a power-up that comes before the block is put in place. */
  reset(): void {
    this.putState(this.pristine);
    this.screen.clear();
    this.explaining(() => this.initialise());
  }

  /** Powers up and gives the Report bits. With no block, or an empty one, its initial data stays. */
  start(block: Uint8Array | null, seed = 0, held = 0): number {
    return this.explaining(() => {
      this.imports.powerUpSeed = seed;
      this.reset();
      if (block?.length) this.putBlock(block);
      return (this.exports.start?.(seed, held) ?? 0) | Report.Redraw | Report.NewGame;
    });
  }

  /** Runs one millisecond, sends what the cart then has to send, and gives the Report bits. */
  step(inputs: number): number {
    try {
      const report = this.exports.step(inputs) | 0;
      if (this.exports.transmit) this.drain(this.exports.transmit);
      return report;
    } catch (error) {
      throw this.explain(error);
    }
  }

  /** Passes on what came from the sticks or the serial port since the last step. */
  deliver({ sticks, bytes }: Arrival): void {
    this.explaining(() => {
      for (const byte of bytes ?? []) this.exports.receive?.(byte);
      if (sticks) this.exports.sticks?.(...sticks);
    });
  }

  draw(): void {
    this.explaining(() => this.exports.draw());
  }

  /** Nothing for a cart that keeps no score. */
  score(): number | undefined {
    return this.explaining(() => this.exports.score?.());
  }

  save(kind: BlockKind): Uint8Array {
    return this.explaining(() => {
      this.exports.save?.(kind);
      return this.block().slice();
    });
  }

  /**
   * The state to the last timer, for `restore` on any instance of the same build: the cart's
   * memory, and then each Wasm global as one word or two.
   */
  snapshot(): Uint8Array {
    const { memoryBytes } = this.info;
    const snapshot = new Uint8Array(memoryBytes + this.globals.bytes);
    snapshot.set(this.memory.subarray(0, memoryBytes));
    this.globals.save(new DataView(snapshot.buffer, memoryBytes));
    return snapshot;
  }

  /** Takes a snapshot, or memory alone. Unless `canRepaint`, the picture is the caller's to keep. */
  restore(snapshot: Uint8Array): void {
    this.putState(snapshot);
    (this.exports as { repaint?(): void }).repaint?.();
  }

  /** Runs code of the cart, and then undoes all that it did to memory and globals. */
  withoutEffect<T>(work: () => T): T {
    const [before, { roomToSend }] = [this.snapshot(), this];
    try {
      return this.explaining(work);
    } finally {
      this.putState(before);
      this.roomToSend = roomToSend;
    }
  }

  explain(error: unknown): unknown {
    return explainTrap(error, this.info);
  }

  protected putBlock(block: Uint8Array): void {
    const place = this.block().fill(0);
    place.set(block.subarray(0, place.length));
  }

  private block(): Uint8Array {
    const address = this.exports.block?.() ?? 0;
    return this.memory.subarray(address, address + this.blockBytes);
  }

  private putState(snapshot: Uint8Array): void {
    const { memoryBytes } = this.info;
    this.memory.set(snapshot.subarray(0, memoryBytes));
    this.roomToSend = WAITING_BYTES;
    if (snapshot.length < this.pristine.length) return;
    this.globals.restore(new DataView(snapshot.buffer, snapshot.byteOffset + memoryBytes));
  }

  /** Runs the cart's top-level statements. */
  private initialise(): void {
    (this.added[INITIALISE_EXPORT] as (() => void) | undefined)?.();
  }

  private drain(transmit: () => number): void {
    this.roomToSend = Math.min(this.roomToSend + SENT_BYTES_A_STEP, WAITING_BYTES);
    if (this.info.stopMessage && this.roomToSend < ROOM_FOR_A_QUEUE) return;
    for (let byte; this.roomToSend >= 1 && (byte = transmit()) >= 0; this.roomToSend--) {
      this.onTransmit?.(byte & 0xff);
    }
  }

  private explaining<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw this.explain(error);
    }
  }
}
