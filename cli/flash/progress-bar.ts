const WIDTH = 30;

/** On standard error: redrawn in place on a terminal, and a line for each stage in a log. */
export class ProgressBar {
  private stage?: string;

  show(stage: string, done: number): void {
    const bar = "#".repeat(Math.round(WIDTH * done)).padEnd(WIDTH, "-");
    const text = `[${bar}] ${String(Math.round(100 * done)).padStart(3)}% ${stage}`;
    if (process.stderr.isTTY) process.stderr.write(`\r${text}\x1b[K`);
    else if (stage !== this.stage || done === 1) process.stderr.write(`${text}\n`);
    this.stage = stage;
  }

  finish(): void {
    if (this.stage && process.stderr.isTTY) process.stderr.write("\n");
  }
}
