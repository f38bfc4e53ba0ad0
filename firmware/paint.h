// Turns rectangles of the game's 128x160 screen into the panel's pixels.
#pragma once

#include "board.h"
#include "contract.h"
#include <stdint.h>

// The columns of the screen that the panel shows: the middle ones, if it has no room for all.
#define VISIBLE_WIDTH (PANEL_WIDTH / PANEL_SCALE)
#define VISIBLE_LEFT ((SCREEN_WIDTH - VISIBLE_WIDTH) / 2)

typedef struct {
  int32_t x, y, width, height;
} Box;

// A colour as the panel's bytes, with the first to be sent in the lowest bits.
typedef uint32_t Pixel;

// Both leave out what the panel does not show, and return while the last pixels are being sent.
void paint_solid(Box box, Pixel pixel);

// `rows` has a byte for each row of the box, with the leftmost pixel in bit 0.
void paint_bits(Box box, const uint8_t *rows, Pixel ink, Pixel paper);
