// Places for code and data that firmware.ld treats specially.
#pragma once

// The CPU stalls on any fetch from flash while flash is written. A function marked with this keeps
// running then, as long as it calls nothing in flash and reads no constant table.
#define RUNS_FROM_RAM __attribute__((section(".ram_code"), noinline, long_call))

// A function that keeps its name and stays apart, for a debugger or the virtual board to stop at.
#define LANDMARK __attribute__((noipa))

// A function of a piece, which an image may lack. A call of it then does nothing, so it can give no
// result. compiler/link/pieces.ts says what pulls each piece in.
#define OPTIONAL __attribute__((weak))

// Keeps its value over a restart, and is random after power-up.
#define SURVIVES_RESTART __attribute__((section(".noinit")))
