// Writing to the chip's own flash. Interrupts carry on meanwhile, provided that they run from RAM.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define FLASH_ERASED_WORD 0xFFFFFFFFU

// Flash is written in half-words, whatever the type of what it holds.
typedef uint16_t __attribute__((may_alias)) HalfWord;

// Takes 20 to 40 ms. Worn flash may fail to erase, so read before relying on it.
void flash_erase_page(const void *page);

// Takes 40 to 70 microseconds. False if it did not read back as written.
bool flash_program(volatile HalfWord *to, HalfWord value);
