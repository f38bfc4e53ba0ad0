import { closeSync, openSync, writeFileSync } from "node:fs";
import { type Frame, frameText } from "../../sim/console/script/frames.ts";
import { concerning } from "../errors.ts";

/** Each line is written as it comes, so the file is whole however the command ends. */
export class CaptureFile {
  private descriptor?: number;

  constructor(private readonly file: string) {}

  /** Call it once the board has answered, so that a failure leaves an earlier capture alone. */
  async open(): Promise<void> {
    this.descriptor = await concerning(this.file, () => openSync(this.file, "w"));
  }

  write(frames: readonly Frame[]): Promise<void> {
    const lines = frames.map(({ sequence, kind, text }) => frameText(sequence, kind, text));
    return concerning(this.file, () => writeFileSync(this.descriptor!, lines.join("")));
  }

  close(): void {
    closeSync(this.descriptor!);
    console.error(`The capture is in ${this.file}. "rdc-tetris run" replays it.`);
  }
}
