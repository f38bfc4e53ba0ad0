// Small meters of how much of the chip a cart uses, for the panel that Flash would write.
import { boardsWith } from "../../../boards/index.ts";
import { imageBytesOf } from "../../../boards/memory.ts";
import { CPU_HZ } from "../../../compiler/meter/chip-time.ts";
import { heapUseOf } from "../../console/heap-use.ts";
import type { Load } from "../../console/meter/chip-clock.ts";
import type { App } from "../app.ts";
import { IMAGE_USE } from "../embedded.ts";
import { fromServer } from "../live/protocol.ts";
import type { LiveCart } from "../plain/live-cart.ts";
import { byId, make, setText } from "../ui/dom.ts";
import { PanelChoice } from "./panel-choice.ts";

/** Long enough to hold a few pictures, and for the figures to be read. */
const UPDATE_MS = 500;

const HINTS = {
  CPU: "The processor's time that steps and drawing would take. Past 100% the chip falls behind.",
  Wire: "How busy the wire to the panel would be. When it is full, there are fewer pictures.",
  Heap: "The objects, arrays and strings that the cart still uses",
  Flash: "The whole image, with the console",
  RAM: "The console, the stack, the cart's data and the heap that is in use",
};

const percent = (share: number): string => `${Math.round(100 * share)}%`;
const kilobytes = (bytes: number): string => (bytes / 1024).toFixed(1);

class Meter {
  readonly element: HTMLElement;
  private readonly bar: HTMLMeterElement;
  private readonly figure = make("span", {});

  constructor(name: keyof typeof HINTS) {
    this.bar = make("meter", { "aria-label": name, low: "0.8", high: "0.97", optimum: "0" });
    const attributes = { id: `meter-${name.toLowerCase()}`, title: HINTS[name] };
    this.element = make("div", attributes, make("small", {}, name), this.bar, this.figure);
  }

  show(share: number, text: string): void {
    this.bar.value = share;
    setText(this.figure, text);
  }

  showBytes(used: number, room: number): void {
    this.show(used / room, `${kilobytes(used)} of ${kilobytes(room)} KB`);
  }
}

export class Meters {
  private readonly cpu = new Meter("CPU");
  private readonly wire = new Meter("Wire");
  private readonly heap = new Meter("Heap");
  private readonly flash = new Meter("Flash");
  private readonly ram = new Meter("RAM");
  private readonly choice: PanelChoice;
  private updatedAt = -Infinity;
  /** The clock's totals, and a copy of them from the last update. */
  private earlier?: [Load, Load];

  constructor(
    private readonly app: App,
    private readonly live: LiveCart,
  ) {
    const boards = boardsWith(fromServer("chip")).filter(({ name }) => name in IMAGE_USE);
    this.choice = new PanelChoice(boards, app.cartStorage.store);
    live.cart.meter.panel = this.choice.board.panel;
    const top = [make("h2", {}, "On the chip"), this.choice.element];
    const meters = [this.cpu, this.wire, this.heap, this.flash, this.ram];
    const attributes = { class: "meters", "aria-label": "What the cart takes of the chip" };
    byId("help-card").prepend(
      make("section", attributes, ...top, ...meters.map((it) => it.element)),
    );
    this.cpu.show(0, "0%");
    this.wire.show(0, "0%");
  }

  frame(): void {
    const now = performance.now();
    if (now - this.updatedAt < UPDATE_MS) return;
    this.updatedAt = now;
    this.live.cart.meter.panel = this.choice.board.panel;
    this.showTime();
    if (!this.live.trap) this.app.attempt(() => this.showMemory());
  }

  /** While the game stands still, the last figures stay. */
  private showTime(): void {
    const { load } = this.live.chipClock;
    const [same, before] = this.earlier ?? [];
    this.earlier = [load, { ...load }];
    const since = (key: keyof Load): number => load[key] - (same === load ? before![key] : 0);
    const elapsed = since("elapsed");
    if (elapsed === 0) return;
    const [cpu, wire] = [since("cpu") / elapsed, Math.min(1, since("wire") / elapsed)];
    this.cpu.show(cpu, cpu > 1 ? `${percent(cpu)}, too slow` : percent(cpu));
    const pictures = Math.round((since("pictures") * CPU_HZ) / elapsed);
    this.wire.show(wire, `${percent(wire)}, ${pictures} fps`);
  }

  private showMemory(): void {
    const { cart } = this.live;
    const { name, memory } = this.choice.board;
    const heap = heapUseOf(cart);
    if (heap) this.heap.showBytes(heap.liveBytes, heap.heapBytes);
    else this.heap.show(0, "not used");
    this.flash.showBytes(IMAGE_USE[name].flashBytes, imageBytesOf(memory));
    this.ram.showBytes(IMAGE_USE[name].ramBytes + (heap?.liveBytes ?? 0), memory.ramBytes);
  }
}
