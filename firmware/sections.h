// Places for code and data that firmware.ld treats specially.
#pragma once

// The CPU stalls on any fetch from flash while flash is written. A function marked with this keeps
// running then, as long as it calls nothing in flash and reads no constant table.
#define RUNS_FROM_RAM __attribute__((section(".ram_code"), noinline, long_call))

// A function that keeps its name and stays apart, for a debugger or the virtual board to stop at.
#define LANDMARK __attribute__((noipa))

// Keeps its value over a restart, and is random after power-up.
#define SURVIVES_RESTART __attribute__((section(".noinit")))
