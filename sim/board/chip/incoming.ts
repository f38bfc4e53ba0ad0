import type { Part } from "./peripheral.ts";

/** The bytes on their way to the UART. A reset does not stop them. */
export class Incoming implements Part {
  state = { queue: [] as { byte: number; arrivesAt: number }[] };

  /** When the next one will have arrived. */
  get due(): number {
    return this.state.queue[0]?.arrivesAt ?? Infinity;
  }

  /** They follow those that are on the wire already. */
  add(bytes: Iterable<number>, now: number, byteMs: number): void {
    const { queue } = this.state;
    let arrivesAt = Math.max(now, queue.at(-1)?.arrivesAt ?? 0);
    for (const byte of bytes) queue.push({ byte, arrivesAt: (arrivesAt += byteMs) });
  }

  take(now: number): number | undefined {
    return this.due <= now ? this.state.queue.shift()?.byte : undefined;
  }
}
