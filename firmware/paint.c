#include "paint.h"
#include "drivers/spi.h"
#include "drivers/tft.h"
#include "fault.h"
#include <stddef.h>
#include <sys/param.h>

// A buffer holds a whole cell's block, or on the larger panel two of its rows. Either keeps the
// wire busy while the cart works out the next cell.
#define BUFFER_PIXELS (PANEL_SCALE == 1 ? 25U : 20U)
// A pixel of the screen is as wide as PANEL_SCALE of the panel's.
#define PIXEL_BYTES (PANEL_SCALE * PANEL_PIXEL_BYTES)
#define BUFFER_BYTES (BUFFER_PIXELS * PIXEL_BYTES)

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
    fault_trap("no such colour %u", (const void *)colour, 0);
  return paint_pixel_of(palette[colour]);
}

// One buffer is filled while DMA sends the other. Each has room for put_run's spare bytes.
static uint8_t buffers[2][BUFFER_BYTES + sizeof(Pixel) - PANEL_PIXEL_BYTES];
static uint8_t *free_buffer = buffers[0];

// Puts a pixel for each of the highest bits. Apart, it has the registers to itself.
__attribute__((noinline)) static uint8_t *put_run(uint8_t *out, uint32_t bits, uint32_t count,
                                                  const Pixel pixels[2]) {
  const Pixel paper = pixels[0], ink = pixels[1];
  do {
    const Pixel pixel = bits >> 31 ? ink : paper;
    // One store of a whole word is the quickest way; the next overwrites its spare bytes.
    for (uint32_t copy = 0; copy < PANEL_SCALE; copy++, out += PANEL_PIXEL_BYTES)
      __UNALIGNED_UINT32_WRITE(out, pixel);
    bits <<= 1;
  } while (--count > 0);
  return out;
}

typedef struct {
  Span columns, rows;
  bool is_open;
} Window;

// Opening a window waits for the pixels before it, so that comes last: with a buffer ready.
static void send(Window *window, const uint8_t *buffer, uint32_t bytes) {
  if (!window->is_open)
    tft_open_window(window->columns.first * PANEL_SCALE, window->rows.first * PANEL_SCALE,
                    window->columns.length * PANEL_SCALE, window->rows.length * PANEL_SCALE);
  window->is_open = true;
  spi_send(buffer, bytes);
  free_buffer = buffers[buffer == buffers[0]];
}

// One colour needs one buffer, sent over and over.
static void send_solid(Window *window, const Pixel pixels[2]) {
  uint8_t *buffer = free_buffer;
  uint32_t left = window->columns.length * window->rows.length * PANEL_SCALE;
  put_run(buffer, 0, MIN(left, BUFFER_PIXELS), pixels);
  for (uint32_t count; left > 0; left -= count) {
    count = MIN(left, BUFFER_PIXELS);
    send(window, buffer, count * PIXEL_BYTES);
  }
}

static void send_bits(Window *window, const Pixel pixels[2], const uint8_t *row, uint32_t row_bytes,
                      uint32_t first_column) {
  const uint32_t end_column = first_column + window->columns.length;
  uint8_t *buffer = free_buffer, *out = buffer;
  for (uint32_t y = 1; y <= window->rows.length * PANEL_SCALE; y++) {
    // A run is what one byte holds of the row.
    for (uint32_t column = first_column, run; column < end_column; column += run) {
      run = MIN(8 - column % 8, end_column - column);
      if (out + run * PIXEL_BYTES > buffer + BUFFER_BYTES) {
        send(window, buffer, (uint32_t)(out - buffer));
        out = buffer = free_buffer;
      }
      out = put_run(out, (uint32_t)row[column / 8] << (24 + column % 8), run, pixels);
    }
    if (y % PANEL_SCALE == 0)
      row += row_bytes;
  }
  send(window, buffer, (uint32_t)(out - buffer));
}

void paint(int32_t x, int32_t y, int32_t width, int32_t height, const uint8_t *bits, int32_t ink,
           int32_t paper) {
  const Pixel pixels[] = {pixel_of(paper), pixel_of(ink)};
  x = (int32_t)((uint32_t)x - VISIBLE_LEFT);
  Window window = {paint_clip(x, width, VISIBLE_WIDTH), paint_clip(y, height, SCREEN_HEIGHT),
                   false};
  const uint32_t area = window.columns.length * window.rows.length;
  if (is_clearing_due) {
    is_clearing_due = false;
    if (area < VISIBLE_WIDTH * SCREEN_HEIGHT)
      paint_solid(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, background);
  }
  if (area == 0)
    return;
  const uint32_t row_bytes = ((uint32_t)width + 7) / 8;
  if (ink == paper)
    send_solid(&window, pixels);
  else
    send_bits(&window, pixels, bits + (window.rows.first - (uint32_t)y) * row_bytes, row_bytes,
              window.columns.first - (uint32_t)x);
}

void paint_solid(int32_t x, int32_t y, int32_t width, int32_t height, int32_t colour) {
  paint(x, y, width, height, NULL, colour, colour);
}
