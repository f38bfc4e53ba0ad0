// The chip's clock, as the simulator's meter counts it.
import type { Panel } from "../../boards/board.ts";
import { DEFAULT_BOARD } from "../../boards/index.ts";

export type { Panel };
export const DEFAULT_PANEL: Panel = DEFAULT_BOARD.panel;

export const CPU_HZ = 72_000_000;
export const CYCLES_A_MS = CPU_HZ / 1000;

/** The watchdog counts to 65,536 at 30 to 60 kHz, so this is the soonest that it restarts a chip. */
export const WATCHDOG_CYCLES = Math.round((CPU_HZ * 65_536) / 60_000);

/** An exported global: the cycles that the cart has taken so far. It wraps around. */
export const CYCLES_EXPORT = "chip cycles";

/** In a build for profiling, a global for each source line: this, its function, a tab and the line. */
export const LINE_CYCLES_EXPORT = "cycles in ";
