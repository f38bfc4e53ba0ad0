import type { Cpu } from "../cpu/cpu.ts";
import type { Part } from "./peripheral.ts";

/** Turns what the CPU has counted into milliseconds. */
export class Timeline implements Part {
  state = { since: 0, clock: 0, hz: 1 };
  private readonly cyclesPerCount: number;

  /** Without a fixed number of cycles an instruction, each takes its own. */
  constructor(
    private readonly cpu: Cpu,
    cyclesPerInstruction?: number,
  ) {
    cpu.clockUnit = cyclesPerInstruction ? "instructions" : "cycles";
    this.cyclesPerCount = cyclesPerInstruction ?? 1;
  }

  get now(): number {
    const { since, clock } = this.state;
    return since + (this.cpu.clock - clock) * this.msPerCount;
  }

  get hz(): number {
    return this.state.hz;
  }

  set hz(hz: number) {
    this.waitUntil(this.now);
    this.state.hz = hz;
  }

  private get msPerCount(): number {
    return (1000 * this.cyclesPerCount) / this.state.hz;
  }

  /** What the CPU's clock will show at a time. */
  clockAt(time: number): number {
    return this.state.clock + (time - this.state.since) / this.msPerCount;
  }

  /** Lets time pass while no instruction runs. */
  waitUntil(time: number): void {
    this.state.since = time;
    this.state.clock = this.cpu.clock;
  }

  /** For status flags: a loop that polls one is skipped only up to its time. */
  reached(time: number): boolean {
    if (this.now >= time) return true;
    this.cpu.changesAt(this.clockAt(time));
    return false;
  }

  /** For reads that change something, or never answer the same: a loop with one is not idle. */
  changed(): void {
    this.cpu.changesAt(0);
  }
}
