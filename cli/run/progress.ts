const QUIET_MS = 1000;
const TERMINAL_EVERY_MS = 200;
const LOG_EVERY_MS = 5000;

/** Tells on standard error how far a run has got, once it has taken long enough to wonder. */
export class Progress {
  private dueAt = performance.now() + QUIET_MS;
  private onScreen = false;

  constructor(private readonly steps: number) {}

  reached(step: number): void {
    if (performance.now() < this.dueAt) return;
    const text = `Playing: ${Math.floor((100 * step) / this.steps)}% of ${this.steps} ms`;
    this.onScreen = process.stderr.isTTY;
    process.stderr.write(this.onScreen ? `\r${text}` : `${text}\n`);
    this.dueAt = performance.now() + (this.onScreen ? TERMINAL_EVERY_MS : LOG_EVERY_MS);
  }

  finish(): void {
    if (this.onScreen) process.stderr.write("\r\x1b[K");
  }
}
