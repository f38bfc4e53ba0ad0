// Keeps the cart's block in the save pages, so that power may fail at any instant. The layout is a
// released format, described in docs/firmware.md.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// The block that was saved `age` saves before the newest, or NULL.
const uint8_t *journal_read(uint32_t age);

// False if the flash no longer takes it; the last good save is then still there.
bool journal_write(const uint8_t *block);
