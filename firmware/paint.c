#include "paint.h"
#include "art.h"
#include "drivers/spi.h"
#include "drivers/tft.h"
#include "stm32f103.h"

// A buffer holds a whole cell's block, or on the larger panel over half of one. Either keeps the
// wire busy while the cart works out the next cell.
#define BUFFER_PIXELS (PANEL_SCALE == 1 ? 25 : 60)
#define BUFFER_BYTES (BUFFER_PIXELS * PANEL_PIXEL_BYTES)

_Static_assert(BUFFER_PIXELS >= LARGE_FONT_WIDTH * PANEL_SCALE * PANEL_SCALE, "a row must fit");

// One buffer is filled while DMA sends the other. Each has room for put_pixel's spare bytes.
static uint8_t buffers[2][BUFFER_BYTES + sizeof(Pixel) - PANEL_PIXEL_BYTES];
static uint32_t free_buffer;

static uint8_t *take_buffer(void) {
  free_buffer ^= 1;
  return buffers[free_buffer ^ 1];
}

// One store of a whole word is the quickest way; the next pixel overwrites its spare bytes.
__STATIC_FORCEINLINE uint8_t *put_pixel(uint8_t *out, Pixel pixel) {
  __UNALIGNED_UINT32_WRITE(out, pixel);
  return out + PANEL_PIXEL_BYTES;
}

static void clip_span(int32_t *start, int32_t *length, int32_t low, int32_t high) {
  if (*start < low) {
    *length -= low - *start;
    *start = low;
  }
  if (*length > high - *start)
    *length = high - *start;
}

// Shrinks the box to what the panel shows. False if nothing is left.
static bool clip(Box *box) {
  clip_span(&box->x, &box->width, VISIBLE_LEFT, VISIBLE_LEFT + VISIBLE_WIDTH);
  clip_span(&box->y, &box->height, 0, SCREEN_HEIGHT);
  return box->width > 0 && box->height > 0;
}

// This waits for the pixels before it, so it is called as late as possible: with a buffer ready.
static void open_window(const Box *box) {
  tft_open_window((uint32_t)(box->x - VISIBLE_LEFT) * PANEL_SCALE, (uint32_t)box->y * PANEL_SCALE,
                  (uint32_t)box->width * PANEL_SCALE, (uint32_t)box->height * PANEL_SCALE);
}

void paint_solid(Box box, Pixel pixel) {
  if (!clip(&box))
    return;
  uint32_t left =
      (uint32_t)(box.width * box.height) * PANEL_SCALE * PANEL_SCALE * PANEL_PIXEL_BYTES;
  uint32_t count = left < BUFFER_BYTES ? left : BUFFER_BYTES;
  uint8_t *buffer = take_buffer();
  for (uint8_t *out = buffer; out != buffer + count;)
    out = put_pixel(out, pixel);
  open_window(&box);
  for (; left > count; left -= count)
    spi_send(buffer, count);
  spi_send(buffer, left);
}

static uint8_t *put_row(uint8_t *out, uint32_t bits, int32_t width, Pixel ink, Pixel paper) {
  do {
    Pixel pixel = bits & 1 ? ink : paper;
    for (uint32_t copy = 0; copy < PANEL_SCALE; copy++)
      out = put_pixel(out, pixel);
    bits >>= 1;
  } while (--width > 0);
  return out;
}

void paint_bits(Box box, const uint8_t *rows, Pixel ink, Pixel paper) {
  Box shown = box;
  if (!clip(&shown))
    return;
  rows += shown.y - box.y;
  int32_t hidden_columns = shown.x - box.x;
  int32_t rows_per_buffer = BUFFER_PIXELS / (shown.width * PANEL_SCALE * PANEL_SCALE);
  for (int32_t y = 0; y < shown.height;) {
    uint8_t *buffer = take_buffer();
    uint8_t *out = buffer;
    for (int32_t room = rows_per_buffer; room > 0 && y < shown.height; room--, y++)
      for (uint32_t copy = 0; copy < PANEL_SCALE; copy++)
        out = put_row(out, (uint32_t)rows[y] >> hidden_columns, shown.width, ink, paper);
    if (y <= rows_per_buffer)
      open_window(&shown);
    spi_send(buffer, (uint32_t)(out - buffer));
  }
}
