#pragma once

#include <stdint.h>

// CRC-32/MPEG-2 by the chip's CRC unit, which takes each word from its top bit down.
uint32_t crc_of(const uint32_t *words, uint32_t count);
