// What every engine of the benchmark shares. Each also defines the functions of cart.h.
#pragma once

#include <stdint.h>

// The emulator takes each word written here into its digest, and gives the digest when it is read.
#define DIGEST (*(volatile int32_t *)0x40000000)

uint8_t *engine_memory(void);
