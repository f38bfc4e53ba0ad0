// In an image with a drawing queue, `queued_fill` stands in for `import_fill`, and so on.
#include "art.h"
#include "draw_queue.h"
#include "imports.h"
#include "paint.h"
#include "play.h"
#include <stddef.h>
#include <sys/param.h>

// About a millisecond on the slower panel.
#define SLICE_PIXELS 256

// A wrong colour must stop the cart now, while the trap can name the line.
static void check_colours(int32_t ink, int32_t paper) {
  paint(0, 0, 0, 0, NULL, ink, paper);
}

static void paint_fill(const void *arguments) {
  const FillArguments *call = arguments;
  const int32_t rows = SLICE_PIXELS / MIN(call->width, SCREEN_WIDTH);
  const int32_t done = draw_queue_rows_done, left = call->height - done;
  paint_solid(call->x, call->y + done, call->width, MIN(rows, left), call->colour);
  draw_queue_rows_done = left > rows ? done + rows : 0;
}

void queued_fill(const FillArguments *call) {
  if (!play_has_draw_queue)
    return import_fill(call);
  check_colours(call->colour, call->colour);
  const Span rows = paint_clip(call->y, call->height, SCREEN_HEIGHT);
  const FillArguments shown = {call->x, (int32_t)rows.first, call->width, (int32_t)rows.length,
                               call->colour};
  if (shown.width > 0 && shown.height > 0)
    draw_queue_add(paint_fill, &shown, sizeof shown);
}

void queued_cell(const CellArguments *call) {
  if (!play_has_draw_queue)
    return import_cell(call);
  check_colours(call->colour, COLOUR_EMPTY);
  draw_queue_add((Painter *)import_cell, call, sizeof *call);
}

void queued_glyph(const GlyphArguments *call) {
  if (!play_has_draw_queue)
    return import_glyph(call);
  check_colours(call->ink, call->paper);
  draw_queue_add((Painter *)import_glyph, call, sizeof *call);
}

void queued_border(const BorderArguments *call) {
  if (!play_has_draw_queue)
    return import_border(call);
  check_colours(call->colour, call->colour);
  draw_queue_add((Painter *)import_border, call, sizeof *call);
}

static void paint_bitmap_part(const void *arguments) {
  const BitmapArguments *part = arguments;
  uint8_t bits[DRAW_QUEUE_MAX_DATA_BYTES];
  for (int32_t at = 0; at < (part->width + 7) / 8 * part->height; at++)
    bits[at] = (uint8_t)draw_queue_take();
  paint(part->x, part->y, part->width, part->height, bits, part->ink, part->paper);
}

// The cart may change its bits after the call, so those on the screen are copied, in small parts.
void queued_bitmap(const BitmapArguments *call) {
  if (!play_has_draw_queue || call->width <= 0 || call->height <= 0)
    return import_bitmap(call);
  const uint8_t *const bits = imports_bits_of(call);
  check_colours(call->ink, call->paper);
  const Span columns = paint_clip(call->x, call->width, SCREEN_WIDTH);
  const Span rows = paint_clip(call->y, call->height, SCREEN_HEIGHT);
  if (columns.length == 0)
    return;
  // A part begins with a whole byte, so up to seven of its columns lie left of the screen.
  const uint32_t hidden = columns.first - (uint32_t)call->x, width = hidden % 8 + columns.length;
  const uint32_t row_bytes = ((uint32_t)call->width + 7) / 8, kept_bytes = (width + 7) / 8;
  const uint8_t *row = bits + (rows.first - (uint32_t)call->y) * row_bytes + hidden / 8;
  for (uint32_t done = 0, height; done < rows.length; done += height) {
    height = MIN(DRAW_QUEUE_MAX_DATA_BYTES / kept_bytes, rows.length - done);
    const BitmapArguments part = {.x = (int32_t)(columns.first - hidden % 8),
                                  .y = (int32_t)(rows.first + done),
                                  .width = (int32_t)width,
                                  .height = (int32_t)height,
                                  .ink = call->ink,
                                  .paper = call->paper};
    draw_queue_add(paint_bitmap_part, &part, sizeof part);
    for (uint32_t left = height; left > 0; left--, row += row_bytes)
      for (uint32_t at = 0; at < kept_bytes; at++)
        draw_queue_put(row[at]);
  }
}
