// Writing to the chip's own flash. Interrupts carry on meanwhile, provided that they run from RAM.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define FLASH_ERASED_WORD 0xFFFFFFFFU

// Takes 20 to 40 ms. Worn flash may fail to erase, so read before relying on it.
void flash_erase_page(const void *page);

// Writes an even number of bytes to erased flash. False if they did not read back as written.
bool flash_program(void *to, const void *from, uint32_t bytes);
