// Turns rectangles of the cart's 128x160 screen into the panel's pixels.
#pragma once

#include "board.h"
#include "contract.h"
#include <stdint.h>

// The columns of the screen that the panel shows: the middle ones, if it has no room for all.
#define VISIBLE_WIDTH (PANEL_WIDTH / PANEL_SCALE)
#define VISIBLE_LEFT ((SCREEN_WIDTH - VISIBLE_WIDTH) / 2)

// Takes a palette of RGB565, and clears the screen to one of its colours. The clearing waits for
// the next call of `paint`, and is left out if that covers the screen anyway.
void paint_begin(const uint16_t *colours, uint32_t count, uint32_t background);

// Each row of `bits` takes whole bytes, with the leftmost pixel in the highest bit; they are not
// used if `ink` is `paper`. It leaves out what the panel does not show, and returns while the last
// pixels are being sent. A colour that the palette lacks stops the cart.
void paint(int32_t x, int32_t y, int32_t width, int32_t height, const uint8_t *bits, int32_t ink,
           int32_t paper);

void paint_solid(int32_t x, int32_t y, int32_t width, int32_t height, int32_t colour);
