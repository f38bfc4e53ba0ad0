// Turns rectangles of the cart's 128x160 screen into the panel's pixels.
#pragma once

#include "board.h"
#include "contract.h"
#include "stm32f103.h"
#include <stdint.h>
#include <sys/param.h>

// The columns of the screen that the panel shows: the middle ones, if it has no room for all.
#define VISIBLE_WIDTH (PANEL_WIDTH / PANEL_SCALE)
#define VISIBLE_LEFT ((SCREEN_WIDTH - VISIBLE_WIDTH) / 2)

// A colour as the panel's bytes, with the first to be sent in the lowest bits.
typedef uint32_t Pixel;

static inline Pixel paint_pixel_of(uint32_t rgb565) {
  if (PANEL_PIXEL_BYTES == 2)
    return __REV16(rgb565);
  // Five bits become six by a repeat of the highest.
  uint32_t red_and_blue = rgb565 >> 11 | (rgb565 & 0x1F) << 16;
  return red_and_blue << 3 | (red_and_blue >> 2 & 0x040004) | (rgb565 & 0x7E0) << 5;
}

// Takes a palette of RGB565, and clears the screen to one of its colours. The clearing waits for
// the next call of `paint`, and is left out if that covers the screen anyway.
void paint_begin(const uint16_t *colours, uint32_t count, uint32_t background);

// Each row of `bits` takes whole bytes, with the leftmost pixel in the highest bit; they are not
// used if `ink` is `paper`. It leaves out what the panel does not show, and returns while the last
// pixels are being sent. A colour that the palette lacks stops the cart.
void paint(int32_t x, int32_t y, int32_t width, int32_t height, const uint8_t *bits, int32_t ink,
           int32_t paper);

void paint_solid(int32_t x, int32_t y, int32_t width, int32_t height, int32_t colour);

// The part of a row or a column that the panel shows.
typedef struct {
  uint32_t first, length;
} Span;

// It cannot overflow, whatever the cart asks for.
__attribute__((always_inline)) static inline Span paint_clip(int32_t start, int32_t length,
                                                             int32_t limit) {
  const int32_t first = MAX(start, 0);
  if (start < 0 && length > 0)
    length += start;
  return (Span){(uint32_t)first, (uint32_t)MAX(MIN(length, limit - first), 0)};
}
