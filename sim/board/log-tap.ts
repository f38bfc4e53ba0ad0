import type { Chip } from "./chip/chip.ts";
import type { Part } from "./chip/peripheral.ts";

/** firmware/log.c calls this with each line and its length, even while the log is off. */
export const LINE_WRITTEN = "log_line_written";

export interface OverheardLog {
  text: string;
  /** Lines for which the firmware's buffer had no room. */
  lostLines: number;
}

/** Reads the log's lines out of RAM, as a debugger would. The firmware and its UART notice nothing. */
export class LogTap implements Part {
  state: OverheardLog = { text: "", lostLines: 0 };

  /** The CPU must stand at LINE_WRITTEN. */
  takeLine({ cpu, memory }: Chip): void {
    const [address, length] = [cpu.get(0), cpu.get(1)];
    if (length === 0) this.state.lostLines++;
    else this.state.text += String.fromCharCode(...memory.at(address, length));
  }
}
