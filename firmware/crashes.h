// Counts the restarts in a row that a fault or the watchdog caused. The count lives in RAM, so
// switching off clears it.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Finds out why the chip started. True if it was the watchdog, which counts as a crash.
bool crashes_start(void);

uint32_t crashes_count(void);
void crashes_add(void);
void crashes_forget(void);
