// The cart's imports, as assembly/console/hal.ts describes them.
#include "art.h"
#include "cart.h"
#include "paint.h"
#include <string.h>

// Equally sized one-bit pictures. The rows that are blank in all of them are not stored.
typedef struct {
  uint8_t width, height;
  uint8_t first_code, count;
  uint8_t first_stored_row, stored_rows;
  const uint8_t *rows;
} Sheet;

static const Sheet large_font = LARGE_FONT;
static const Sheet small_font = SMALL_FONT;
static const Sheet patterns = PATTERNS;

static Pixel pixel_of(int32_t colour) {
  static const Pixel palette[] = PALETTE;
  if ((uint32_t)colour >= sizeof palette / sizeof *palette)
    cart_trapped("no such colour");
  return palette[colour];
}

// A code that the sheet lacks gives its first picture.
static const uint8_t *stored_rows_of(const Sheet *sheet, int32_t code) {
  uint32_t index = (uint32_t)code - sheet->first_code;
  return sheet->rows + (index < sheet->count ? index : 0) * sheet->stored_rows;
}

void hal_fill(int32_t x, int32_t y, int32_t width, int32_t height, int32_t colour) {
  paint_solid((Box){x, y, width, height}, pixel_of(colour));
}

// The solid block leaves no row blank, so a pattern is stored whole.
void hal_cell(int32_t x, int32_t y, int32_t colour, int32_t pattern) {
  paint_bits((Box){x + CELL_RIM, y + CELL_RIM, PATTERNS_WIDTH, PATTERNS_HEIGHT},
             stored_rows_of(&patterns, pattern), pixel_of(colour), pixel_of(COLOUR_EMPTY));
}

void hal_glyph(int32_t x, int32_t y, int32_t font, int32_t code, int32_t ink, int32_t paper) {
  const Sheet *sheet = font == FONT_LARGE ? &large_font : &small_font;
  uint8_t rows[LARGE_FONT_HEIGHT] = {0};
  memcpy(rows + sheet->first_stored_row, stored_rows_of(sheet, code), sheet->stored_rows);
  paint_bits((Box){x, y, sheet->width, sheet->height}, rows, pixel_of(ink), pixel_of(paper));
}

void hal_border(int32_t colour) {
  hal_fill(VISIBLE_LEFT, 0, VISIBLE_WIDTH, 1, colour);
  hal_fill(VISIBLE_LEFT, SCREEN_HEIGHT - 1, VISIBLE_WIDTH, 1, colour);
  hal_fill(VISIBLE_LEFT, 0, 1, SCREEN_HEIGHT, colour);
  hal_fill(VISIBLE_LEFT + VISIBLE_WIDTH - 1, 0, 1, SCREEN_HEIGHT, colour);
}
