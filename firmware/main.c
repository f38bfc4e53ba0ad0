// Starts the board and then the cart, and shares the time between play and saving.
#include "cart.h"
#include "crashes.h"
#include "drivers/buttons.h"
#include "drivers/clock.h"
#include "drivers/leds.h"
#include "drivers/spi.h"
#include "drivers/tft.h"
#include "drivers/uart.h"
#include "drivers/watchdog.h"
#include "fault.h"
#include "loading.h"
#include "log.h"
#include "paint.h"
#include "pieces/chip_check.h"
#include "pieces/draw_queue.h"
#include "pieces/launcher.h"
#include "pieces/receive.h"
#include "pieces/sticks.h"
#include "pieces/stop_message.h"
#include "play.h"
#include "replay.h"
#include "saves.h"
#include "wear.h"

// Crashes that are this far apart in game time are not in a row.
#define SOUND_RUN_STEPS 10000U

volatile uint32_t power_up_seed;

// False if the crystal or the PLL did not start.
static bool start_board(void) {
  clock_enable_peripherals();
  gpio_start();
  bool has_crystal = clock_start();
  uart_start();
  spi_start(panel_settings.spi_hz);
  sticks_start();
  // The panel's waits also let the buttons settle.
  tft_wake();
  return has_crystal;
}

static void start_cart(void) {
  cart_instantiate();
  replay_prepare();
  Start start = {.seed = power_up_seed};
  uint32_t report = loading_start_cart(&start);
  cart_draw();
  // This clears the screen of a cart that has drawn nothing.
  paint_solid(0, 0, 0, 0, 0);
  tft_light();

  replay_begin(report, start.seed, start.held, &start.save);
  if (report & REPORT_GAME_DROPPED)
    log_line("F Saved game impossible: starting a new one");
}

int main(void) {
  watchdog_start();
  bool was_watchdog = crashes_start();
  wear_start(crashes_count() > 0);
  if (crashes_count() == 0)
    log_is_on = false;
  bool has_crystal = start_board();
  chip_check();
  power_up_seed = cart_ram_noise();
  launcher_run();
  cart_open();
  receive_start();
  stop_message_arm();
  if (was_watchdog)
    fault_announce("Watchdog: restarted after a hang");
  start_cart();
  if (!has_crystal) {
    log_line("F Crystal or PLL failed: running on the internal oscillator");
    leds_show_trouble();
  }

  draw_queue_start();
  buttons_begin_sampling();
  for (;;) {
    if (samples_used >= SOUND_RUN_STEPS)
      crashes_forget();
    wear_pass_time(samples_used);
    if (!saves_turn())
      buttons_wait();
  }
}
