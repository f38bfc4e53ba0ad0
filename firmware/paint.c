#include "paint.h"
#include "drivers/spi.h"
#include "drivers/tft.h"
#include "wasm3/executor.h"
#include <stddef.h>

// A buffer holds a whole cell's block, or on the larger panel half of one. Either keeps the wire
// busy while the cart works out the next cell.
#define BUFFER_BYTES (25 * PANEL_SCALE * PANEL_PIXEL_BYTES)
#define BYTES_PER_SCREEN_PIXEL (PANEL_SCALE * PANEL_SCALE * PANEL_PIXEL_BYTES)

// A colour as the panel's bytes, with the first to be sent in the lowest bits.
typedef uint32_t Pixel;

// The part of a row or a column that the panel shows.
typedef struct {
  int32_t first, length;
} Span;

static const uint16_t *palette;
static uint32_t colour_count;
static int32_t background;
static bool is_clearing_due;

void paint_begin(const uint16_t *colours, uint32_t count, uint32_t background_colour) {
  palette = colours;
  colour_count = count;
  background = (int32_t)background_colour;
  is_clearing_due = true;
}

static Pixel pixel_of(int32_t colour) {
  if ((uint32_t)colour >= colour_count)
    cart_trapped("no such colour");
  uint32_t rgb = palette[colour];
  if (PANEL_PIXEL_BYTES == 2)
    return __REV16(rgb);
  // Five bits become six by a repeat of the highest.
  uint32_t red_and_blue = rgb >> 11 | (rgb & 0x1F) << 16;
  return red_and_blue << 3 | (red_and_blue >> 2 & 0x040004) | (rgb & 0x7E0) << 5;
}

// It cannot overflow, whatever the cart asks for.
static void clip(Span *span, int32_t start, int32_t length, int32_t limit) {
  span->first = start < 0 ? 0 : start;
  if (start < 0 && length > 0)
    length += start;
  span->length = length < limit - span->first ? length : limit - span->first;
}

// One buffer is filled while DMA sends the other. Each has room for put_pixel's spare bytes.
static uint8_t *take_buffer(void) {
  static uint8_t buffers[2][BUFFER_BYTES + sizeof(Pixel) - PANEL_PIXEL_BYTES];
  static uint8_t taken;
  taken ^= 1;
  return buffers[taken];
}

// One store of a whole word is the quickest way; the next pixel overwrites its spare bytes.
__STATIC_FORCEINLINE uint8_t *put_pixel(uint8_t *out, Pixel pixel) {
  for (uint32_t copy = 0; copy < PANEL_SCALE; copy++, out += PANEL_PIXEL_BYTES)
    __UNALIGNED_UINT32_WRITE(out, pixel);
  return out;
}

void paint(int32_t x, int32_t y, int32_t width, int32_t height, const uint8_t *bits, int32_t ink,
           int32_t paper) {
  const Pixel pixels[] = {pixel_of(paper), pixel_of(ink)};
  Span columns, rows;
  x = (int32_t)((uint32_t)x - VISIBLE_LEFT);
  clip(&columns, x, width, VISIBLE_WIDTH);
  clip(&rows, y, height, SCREEN_HEIGHT);
  if (is_clearing_due) {
    is_clearing_due = false;
    if (columns.length < VISIBLE_WIDTH || rows.length < SCREEN_HEIGHT)
      paint_solid(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, background);
  }
  if (columns.length <= 0 || rows.length <= 0)
    return;

  const uint32_t row_bytes = ((uint32_t)width + 7) / 8;
  const uint32_t first_column = (uint32_t)(columns.first - x);
  uint32_t column = first_column;
  uint32_t panel_row = (uint32_t)(rows.first - y) * PANEL_SCALE;
  const uint32_t total = (uint32_t)(columns.length * rows.length) * BYTES_PER_SCREEN_PIXEL;
  uint8_t *buffer = NULL;
  for (uint32_t sent = 0; sent < total; sent += BUFFER_BYTES) {
    uint32_t count = total - sent < BUFFER_BYTES ? total - sent : BUFFER_BYTES;
    // One colour needs one buffer, sent over and over.
    if (sent == 0 || ink != paper) {
      buffer = take_buffer();
      for (uint8_t *out = buffer; out != buffer + count;) {
        uint32_t byte = ink == paper ? 0 : bits[panel_row / PANEL_SCALE * row_bytes + column / 8];
        out = put_pixel(out, pixels[byte >> (~column % 8) & 1]);
        if (++column == first_column + (uint32_t)columns.length) {
          column = first_column;
          panel_row++;
        }
      }
    }
    // This waits for the pixels before it, so it comes as late as possible: with a buffer ready.
    if (sent == 0)
      tft_open_window((uint32_t)columns.first * PANEL_SCALE, (uint32_t)rows.first * PANEL_SCALE,
                      (uint32_t)columns.length * PANEL_SCALE, (uint32_t)rows.length * PANEL_SCALE);
    spi_send(buffer, count);
  }
}

void paint_solid(int32_t x, int32_t y, int32_t width, int32_t height, int32_t colour) {
  paint(x, y, width, height, NULL, colour, colour);
}
