import { frameText } from "../console/script/frames.ts";
import type { Chip } from "./chip/chip.ts";
import type { Part } from "./chip/peripheral.ts";

/** Every line passes through this function of firmware/probe_log.c, even while no probe listens. */
export const LINE_WRITTEN = "probe_log_write";
/** PROBE_LOG_UNFINISHED in firmware/probe_log.h. */
const UNFINISHED = 0x8000;
const BLOCK_KINDS = "AB";

export interface OverheardLog {
  text: string;
  /** Lines for which the firmware's buffer had no room. */
  lostLines: number;
}

/** Overhears what a probe would be given, but leaves its log off, which would change the timing. */
export class LogTap implements Part {
  state = { text: "", lostLines: 0, lines: 0 };

  /** The CPU must stand at LINE_WRITTEN. */
  takeLine({ cpu, memory }: Chip): void {
    const { state } = this;
    const [kind, address, count] = [String.fromCharCode(cpu.get(0)), cpu.get(1), cpu.get(2)];
    if (count === UNFINISHED) state.lostLines++;
    else if (!BLOCK_KINDS.includes(kind)) {
      state.text += frameText(
        state.lines++,
        kind,
        String.fromCharCode(...memory.at(address, count)),
      );
    }
  }
}
