// Counts the restarts in a row that a fault or the watchdog caused. The count lives in RAM, so
// switching off clears it; so does flashing.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Finds out why the chip started. True if it was the watchdog, which counts as a crash.
bool crashes_start(void);

// How many there have been. While it is above 0, what SURVIVES_RESTART is sound.
uint32_t crashes_count(void);
void crashes_forget(void);

// Counts a fault, and restarts the chip.
_Noreturn void crashes_restart(void);
