import type { Cpu } from "../cpu/cpu.ts";
import type { Part } from "./peripheral.ts";

/** Turns the count of instructions into milliseconds. */
export class Timeline implements Part {
  state = { since: 0, instructions: 0, hz: 1 };

  constructor(
    private readonly cpu: Cpu,
    private readonly cyclesPerInstruction: number,
  ) {}

  get now(): number {
    const { since, instructions } = this.state;
    return since + (this.cpu.instructions - instructions) * this.msPerInstruction;
  }

  get hz(): number {
    return this.state.hz;
  }

  set hz(hz: number) {
    this.waitUntil(this.now);
    this.state.hz = hz;
  }

  private get msPerInstruction(): number {
    return (1000 * this.cyclesPerInstruction) / this.state.hz;
  }

  instructionsAt(time: number): number {
    return this.state.instructions + (time - this.state.since) / this.msPerInstruction;
  }

  /** Lets time pass while no instruction runs. */
  waitUntil(time: number): void {
    this.state.since = time;
    this.state.instructions = this.cpu.instructions;
  }

  /** For status flags: a loop that polls one is skipped only up to its time. */
  reached(time: number): boolean {
    if (this.now >= time) return true;
    this.cpu.changesAt(this.instructionsAt(time));
    return false;
  }

  /** For reads that change something, or never answer the same: a loop with one is not idle. */
  changed(): void {
    this.cpu.changesAt(0);
  }
}
