// Starts the board, then gives the cart one step for each millisecond's sample of the buttons.
#include "cart.h"
#include "contract.h"
#include "crashes.h"
#include "drivers/adc.h"
#include "drivers/buttons.h"
#include "drivers/clock.h"
#include "drivers/gpio.h"
#include "drivers/leds.h"
#include "drivers/spi.h"
#include "drivers/tft.h"
#include "drivers/uart.h"
#include "drivers/watchdog.h"
#include "fault.h"
#include "log.h"
#include "replay.h"
#include "saves.h"

// A crash after this much game time is not blamed on the save that was loaded.
#define PROBATION_STEPS 10000U

static void start_board(void) {
  watchdog_start();
  bool was_watchdog = crashes_start();
  gpio_start();
  leds_start();
  tft_start();
  buttons_start();
  bool has_crystal = clock_start();
  uart_start();
  spi_start();
  adc_start();
  // The panel's waits also let the buttons and the ADC settle.
  tft_wake();

  if (!has_crystal) {
    log_notice("Crystal or PLL failed: running on the internal oscillator");
    leds_show_trouble();
  }
  if (was_watchdog)
    fault_announce("Watchdog: restarted after a hang");
}

static void start_cart(void) {
  cart_instantiate();
  bool has_save = saves_load();
  uint32_t report = (uint32_t)cart_start((int32_t)adc_noise(), buttons_read());
  if (has_save && !(report & REPORT_LOADED))
    log_notice("Save not understood: using the defaults");
  cart_draw();
  tft_light();
  replay_begin();
}

// Waits for a sample, runs every step that is then due, and returns all that they reported.
static uint32_t catch_up(void) {
  static uint32_t steps;
  uint32_t reports = 0;
  for (uint32_t due = buttons_wait(); due > 0; due--) {
    uint32_t report = (uint32_t)cart_step(buttons_take());
    replay_step(report);
    reports |= report;
    leds_beat(++steps);
    if (steps == PROBATION_STEPS)
      saves_trust_loaded();
  }
  return reports;
}

int main(void) {
  start_board();
  start_cart();
  buttons_begin_sampling();
  for (;;) {
    uint32_t reports = catch_up();
    if (reports & REPORT_REDRAW)
      cart_draw();
    log_pump();
    // Saving comes last, so that the player does not wait for it to see the result.
    if (reports & REPORT_SAVE)
      saves_store();
    watchdog_feed();
  }
}
