// CRC-32/MPEG-2 by the chip's CRC unit, which takes each word from its top bit down. Words that end
// in their own CRC give 0.
#pragma once

#include <stdint.h>

// The words may lie at any address.
uint32_t crc_of(const void *words, uint32_t count);

// Goes on from the last call, as if these words followed its own.
uint32_t crc_with(const void *words, uint32_t count);
