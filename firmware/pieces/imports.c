// The cart's imports, as hal.ts and calls.d.ts in assembly/console/ describe them. An image has
// those that its carts call.
#include "imports.h"
#include "art.h"
#include "cart.h"
#include "fault.h"
#include "fonts.h"
#include "log.h"
#include "paint.h"
#include <stddef.h>

void import_fill(const FillArguments *call) {
  paint_solid(call->x, call->y, call->width, call->height, call->colour);
}

void import_cell(const CellArguments *call) {
  const uint8_t *patterns = (const uint8_t *)(cart->palette + cart->colour_count);
  int32_t pattern = (uint32_t)call->pattern < cart->pattern_count ? call->pattern : 0;
  paint(call->x + CELL_RIM, call->y + CELL_RIM, PATTERN_SIZE, PATTERN_SIZE,
        patterns + pattern * PATTERN_SIZE, call->colour, COLOUR_EMPTY);
}

void import_glyph(const GlyphArguments *call) {
  fonts_paint(call->x, call->y, call->font, call->code, call->ink, call->paper);
}

void import_border(const BorderArguments *call) {
  for (int32_t far = 0; far <= 1; far++) {
    paint_solid(0, far * (SCREEN_HEIGHT - 1), SCREEN_WIDTH, 1, call->colour);
    paint_solid(VISIBLE_LEFT + far * (VISIBLE_WIDTH - 1), 0, 1, SCREEN_HEIGHT, call->colour);
  }
}

const uint8_t *imports_bits_of(const BitmapArguments *call) {
  uint64_t bytes = (uint64_t)(((uint32_t)call->width + 7) / 8) * (uint32_t)call->height;
  return cart_bytes((uint32_t)call->bits, bytes >> 32 ? UINT32_MAX : (uint32_t)bytes);
}

void import_bitmap(const BitmapArguments *call) {
  if (call->width > 0 && call->height > 0)
    paint(call->x, call->y, call->width, call->height, imports_bits_of(call), call->ink,
          call->paper);
}

// Logs the text of `console.log`, or stops with that of `abort`.
static void tell(int32_t string, bool is_abort) {
  uint32_t address = (uint32_t)string;
  uint32_t bytes = address == 0 ? 0 : __UNALIGNED_UINT32_READ(cart_bytes(address - 4, 4));
  const uint8_t *text = cart_bytes(address, bytes);
  if (is_abort)
    fault_trap("abort: %w", text, bytes / 2);
  log_line("C %w", text, bytes / 2);
}

void import_console_log(const ConsoleLogArguments *call) {
  tell(call->text, false);
}

void import_abort(const AbortArguments *call) {
  tell(call->message, true);
}

int32_t import_memory_bytes(void) {
  return cart->memory_bytes;
}

int32_t import_power_up_seed(void) {
  return (int32_t)power_up_seed;
}
