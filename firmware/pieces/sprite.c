// Paints the cart's sprites straight from flash. compiler/link/sprite-bytes.ts writes them.
#include "art.h"
#include "cart.h"
#include "draw_queue.h"
#include "drivers/spi.h"
#include "drivers/tft.h"
#include "paint.h"
#include "play.h"
#include <stddef.h>
#include <sys/param.h>

#define CHUNK_PIXELS 8

typedef struct {
  uint16_t bytes;
  uint8_t width, height, colour_count, pixel_bits;
  // RGB565. The pixels follow, lowest bit first; the number after the last colour is transparent.
  uint16_t colours[];
} Sprite;

// They lie one after another, between the patterns and the stop message.
static const Sprite *sprite_numbered(uint32_t number) {
  const uint16_t *at =
      cart->palette + cart->colour_count + (cart->pattern_count * PATTERN_SIZE + 1) / 2;
  const uint8_t *end = (const uint8_t *)cart + cart->packed_at - cart->stop_message_bytes;
  for (; (const uint8_t *)at + sizeof(Sprite) <= end; at += *at / 2)
    if (number-- == 0)
      return (const Sprite *)at;
  return NULL;
}

static uint32_t colour_at(const Sprite *sprite, int32_t pixel) {
  const uint8_t *pixels = (const uint8_t *)(sprite->colours + sprite->colour_count);
  const uint32_t bit = (uint32_t)pixel * sprite->pixel_bits;
  return (uint32_t)__UNALIGNED_UINT16_READ(pixels + bit / 8) >> bit % 8 &
         ((1U << sprite->pixel_bits) - 1);
}

// Sends a row of the panel's open window. One buffer is filled while DMA sends the other.
static void send_row(const Sprite *sprite, int32_t pixel, int32_t stride, int32_t count) {
  uint8_t buffers[2][CHUNK_PIXELS * PANEL_SCALE * PANEL_PIXEL_BYTES + 2];
  for (uint32_t turn = 0; count > 0; turn ^= 1) {
    uint8_t *out = buffers[turn];
    for (int32_t left = MIN(count, CHUNK_PIXELS); left > 0; left--, count--, pixel += stride) {
      const Pixel bytes = paint_pixel_of(sprite->colours[colour_at(sprite, pixel)]);
      for (uint32_t copy = 0; copy < PANEL_SCALE; copy++, out += PANEL_PIXEL_BYTES)
        __UNALIGNED_UINT32_WRITE(out, bytes);
    }
    spi_send(buffers[turn], (uint32_t)(out - buffers[turn]));
  }
  // The buffers end with this function.
  spi_finish();
}

// Paints the first row that shows, from `row` on. Gives the row after it, or 0 if there was none.
static int32_t paint_row(const SpriteArguments *call, int32_t row) {
  const Sprite *sprite = sprite_numbered((uint32_t)call->number);
  const int32_t x = call->x, y = call->y;
  if (sprite == NULL || x < -SCREEN_WIDTH || x > SCREEN_WIDTH || y < -SCREEN_HEIGHT ||
      y > SCREEN_HEIGHT)
    return 0;
  const int32_t width = sprite->width, height = sprite->height;
  row = MAX(row, -y);
  if (row >= MIN(height, SCREEN_HEIGHT - y))
    return 0;

  const int32_t stride = call->flip & FLIP_HORIZONTAL ? -1 : 1;
  const int32_t end = MIN(width, VISIBLE_LEFT + VISIBLE_WIDTH - x);
  const int32_t leftmost =
      (call->flip & FLIP_VERTICAL ? height - 1 - row : row) * width + (stride < 0) * (width - 1);
  // Each stretch without a transparent pixel is a window of its own.
  for (int32_t first = MAX(0, VISIBLE_LEFT - x), past; first < end; first = past + 1) {
    past = first;
    while (past < end && colour_at(sprite, leftmost + past * stride) < sprite->colour_count)
      past++;
    if (past == first)
      continue;
    tft_open_window((uint32_t)(x + first - VISIBLE_LEFT) * PANEL_SCALE,
                    (uint32_t)(y + row) * PANEL_SCALE, (uint32_t)(past - first) * PANEL_SCALE,
                    PANEL_SCALE);
    for (uint32_t copy = 0; copy < PANEL_SCALE; copy++)
      send_row(sprite, leftmost + first * stride, stride, past - first);
  }
  return row + 1;
}

void import_sprite(const SpriteArguments *call) {
  // The first paint after power-up clears the screen, and must not come after the sprite.
  paint_solid(0, 0, 0, 0, 0);
  for (int32_t row = paint_row(call, 0); row > 0;)
    row = paint_row(call, row);
}

static void paint_queued_row(const void *call) {
  draw_queue_rows_done = paint_row(call, draw_queue_rows_done);
}

void queued_sprite(const SpriteArguments *call) {
  if (!play_has_draw_queue)
    return import_sprite(call);
  draw_queue_add(paint_queued_row, call, sizeof *call);
}
