const KEPT_LINES = 200;
const LONGEST_LINE = 500;

/** A cart's `console.log`. It goes to the browser's console, and the newest lines are kept. */
export class CartLog {
  readonly lines: { step: number; text: string }[] = [];
  /** How many there have been. */
  count = 0;

  add(step: number, text: string): void {
    console.log(text);
    this.count++;
    if (this.lines.push({ step, text: text.slice(0, LONGEST_LINE) }) > KEPT_LINES)
      this.lines.shift();
  }
}
