#include "tft.h"
#include "board.h"
#include "clock.h"
#include "spi.h"
#include "stm32f103.h"

enum { SLPOUT = 0x11, DISPON = 0x29, CASET = 0x2A, RASET = 0x2B, RAMWR = 0x2C, MADCTL = 0x36 };

#define RESET_PULSE_MS 1U
#define SETTLE_MS 120U

// A range is the four parameter bytes of CASET or RASET. This one is never a real range.
#define UNKNOWN_RANGE 0xFFFFFFFFU

// What the panel was last told.
static uint32_t columns, rows;

// Leaves the panel ready for the command's parameters or pixels.
static void send_command(uint8_t command) {
  spi_finish();
  // Deselecting the panel resets its bit counter, so a glitch on the clock line does not last.
  gpio_write(TFT_CHIP_SELECT_PIN, true);
  gpio_write(TFT_DATA_COMMAND_PIN, false);
  gpio_write(TFT_CHIP_SELECT_PIN, false);
  spi_send_now(command);
  gpio_write(TFT_DATA_COMMAND_PIN, true);
}

static void send_set_up(void) {
  // Each entry is a command, the number of its parameters, and those.
  static const uint8_t set_up[] = PANEL_SET_UP;
  for (const uint8_t *entry = set_up; entry != set_up + sizeof set_up; entry += 2 + entry[1]) {
    send_command(entry[0]);
    if (entry[1] > 0)
      spi_send(entry + 2, entry[1]);
  }
}

void tft_wake(void) {
  spi_finish();
  gpio_write(TFT_BACKLIGHT_PIN, false);
  gpio_write(TFT_RESET_PIN, false);
  clock_wait_ms(RESET_PULSE_MS);
  gpio_write(TFT_RESET_PIN, true);
  clock_wait_ms(SETTLE_MS);
  send_command(SLPOUT);
  clock_wait_ms(SETTLE_MS);
  send_command(MADCTL);
  spi_send(&panel_settings.orientation, 1);
  send_command(panel_settings.inversion_command);
  send_set_up();
  columns = rows = UNKNOWN_RANGE;
}

void tft_light(void) {
  send_command(DISPON);
  gpio_write(TFT_BACKLIGHT_PIN, true);
}

static void set_range(uint8_t command, uint32_t *current, uint32_t first, uint32_t length) {
  uint32_t range = __REV(first << 16 | (first + length - 1)); // high bytes first
  if (range == *current)
    return;
  send_command(command);
  *current = range;
  spi_send((const uint8_t *)current, sizeof *current);
}

void tft_open_window(uint32_t x, uint32_t y, uint32_t width, uint32_t height) {
  set_range(CASET, &columns, x + panel_settings.column_offset, width);
  set_range(RASET, &rows, y + panel_settings.row_offset, height);
  send_command(RAMWR);
}
