#pragma once

#include <stdint.h>

// Paints one whole character cell, as the cart's `glyph` does.
void fonts_paint(int32_t x, int32_t y, int32_t font, int32_t code, int32_t ink, int32_t paper);
