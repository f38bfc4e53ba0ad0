import { Violation } from "./violation.ts";
import type { VirtualBoard } from "./virtual-board.ts";

export interface LinkOptions {
  /** A radio's, on top of the millisecond or two that the lockstep adds. */
  delayMs?: number;
  /** Gives what becomes of a byte that board 0 or 1 sent: itself, another, or nothing. */
  carry?: (byte: number, sender: number) => number | undefined;
}

/** Two boards whose UARTs are crossed. They take turns to run a millisecond each. */
export class SerialLink {
  isCut = false;
  /** Milliseconds since they were wired. */
  now = 0;
  private readonly ends;

  constructor(
    first: VirtualBoard,
    second: VirtualBoard,
    private readonly options: LinkOptions = {},
  ) {
    this.ends = [first, second].map((board) => ({
      board,
      taken: board.uart.length,
      onTheirWay: [] as { bytes: number[]; at: number }[],
    }));
  }

  run(ms: number): void {
    for (let left = ms; left > 0; left--) this.turn();
  }

  runUntil(isDone: () => boolean, limitMs = 10_000): void {
    for (let left = limitMs; !isDone(); left--) {
      if (left <= 0) throw new Violation("The condition was not reached in time.");
      this.turn();
    }
  }

  private turn(): void {
    const { delayMs = 0, carry = (byte) => byte } = this.options;
    this.now++;
    for (const { board } of this.ends) board.run(1);
    this.ends.forEach((end, sender) => {
      const sent = Buffer.from(end.board.uart.slice(end.taken), "latin1");
      end.taken += sent.length;
      const bytes = this.isCut ? [] : [...sent].flatMap((byte) => carry(byte, sender) ?? []);
      if (bytes.length > 0) end.onTheirWay.push({ bytes, at: this.now + delayMs });
      const { board: receiver } = this.ends[1 - sender];
      while (end.onTheirWay[0]?.at <= this.now) receiver.receive(end.onTheirWay.shift()!.bytes);
    });
  }
}
