// Writing to the chip's own flash. Interrupts carry on meanwhile, provided that they run from RAM.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define FLASH_ERASED_WORD 0xFFFFFFFFU

// Takes 20 to 40 ms. Worn flash may fail to erase, so read before relying on it.
void flash_erase_page(const void *page);

// Writes erased flash in rising order. False if it did not read back as written.
bool flash_program(uint32_t *to, const uint32_t *from, uint32_t words);
