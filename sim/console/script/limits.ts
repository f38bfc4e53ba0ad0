export const MAX_SCRIPT_BYTES = 32 * 1024 * 1024;
export const MAX_LINE_CHARACTERS = 10_000;
/** A day. */
export const MAX_STEPS = 24 * 60 * 60 * 1000;
/** An hour: the virtual board is far slower than the simulator. */
export const MAX_BOARD_STEPS = 60 * 60 * 1000;
