// Unpacks the fonts that compiler/headers/art-header.ts has packed.
#include "fonts.h"
#include "art.h"
#include "paint.h"

static uint32_t rows_in(uint32_t run) {
  return run % LARGE_FONT_MAX_RUN + 1;
}

static void unpack_large(uint32_t index, uint8_t *rows) {
  static const uint8_t distinct_rows[] = LARGE_FONT_ROWS;
  static const uint8_t runs[] = LARGE_FONT_RUNS;
  static const uint16_t group_starts[] = LARGE_FONT_GROUP_STARTS;
  const uint8_t *run = runs + group_starts[index / LARGE_FONT_GROUP];
  for (uint32_t skipped = index % LARGE_FONT_GROUP * LARGE_FONT_INKED_ROWS; skipped > 0;)
    skipped -= rows_in(*run++);
  for (uint32_t y = 0; y < LARGE_FONT_INKED_ROWS; run++)
    for (uint32_t left = rows_in(*run); left > 0; left--)
      rows[LARGE_FONT_TOP + y++] = distinct_rows[*run / LARGE_FONT_MAX_RUN];
}

static void unpack_small(uint32_t index, uint8_t *rows) {
  static const uint16_t glyphs[] = SMALL_FONT_GLYPHS;
  for (uint32_t bits = glyphs[index]; bits != 0; bits >>= SMALL_FONT_INKED_COLUMNS)
    *rows++ = (uint8_t)(bits << (8 - SMALL_FONT_INKED_COLUMNS));
}

void fonts_paint(int32_t x, int32_t y, int32_t font, int32_t code, int32_t ink, int32_t paper) {
  // A code that the font lacks leaves this blank, which is a space.
  _Alignas(uint32_t) uint8_t rows[LARGE_FONT_HEIGHT] = {0};
  uint32_t index = (uint32_t)code - ' ';
  bool is_large = font == FONT_LARGE;
  if (is_large && index < LARGE_FONT_COUNT)
    unpack_large(index, rows);
  else if (!is_large && index < SMALL_FONT_COUNT)
    unpack_small(index, rows);
  paint(x, y, is_large ? LARGE_FONT_WIDTH : SMALL_FONT_WIDTH,
        is_large ? LARGE_FONT_HEIGHT : SMALL_FONT_HEIGHT, rows, ink, paper);
}
