#include "play.h"
#include "cart.h"
#include "drivers/buttons.h"
#include "drivers/leds.h"
#include "drivers/uart.h"
#include "drivers/watchdog.h"
#include "log.h"
#include "replay.h"

#define RECEIVED_PER_LINE 32U
// A cart that takes bytes more slowly than they come must still get its steps.
#define MAX_LINES_AT_A_TIME (UART_RING_BYTES / RECEIVED_PER_LINE)

static Sticks told_sticks;
static bool has_slices_left;
static uint32_t save_reports;

void play_receive(void) {
  if (!cart_has(EXPORT_RECEIVE))
    return;
  uint32_t count = RECEIVED_PER_LINE;
  for (uint32_t line = 0; line < MAX_LINES_AT_A_TIME && count == RECEIVED_PER_LINE; line++) {
    uint8_t heeded[RECEIVED_PER_LINE];
    count = 0;
    for (int32_t byte; count < sizeof heeded && (byte = uart_read()) >= 0;)
      if (cart_call(EXPORT_RECEIVE, (uint32_t)byte) || !cart.receive_answers)
        heeded[count++] = (uint8_t)byte;
    if (count > 0)
      replay_received(heeded, count);
  }
}

static void transmit(void) {
  // A stop message must find no half of a message on the wire, so such a cart waits until there is
  // room for all that its queue can hold.
  if (!cart_has(EXPORT_TRANSMIT) || (cart.stop_message_bytes > 0 && log_is_busy()))
    return;
  for (int32_t byte; log_takes_bytes() && (byte = (int32_t)cart_call(EXPORT_TRANSMIT, 0)) >= 0;)
    log_put_byte((char)byte);
}

// A moving stick could outrun the wire, so it is read less often while the log is behind.
static void tell_sticks(void) {
  if (!cart_has(EXPORT_STICKS) || (log_is_on && log_is_busy()))
    return;
  Sticks sticks = sticks_read();
  if (sticks.all == told_sticks.all)
    return;
  told_sticks = sticks;
  replay_sticks(sticks);
  const int8_t *axes = sticks.axes;
  cart_call_with(EXPORT_STICKS, (const int32_t[]){axes[0], axes[1], axes[2], axes[3]});
}

static uint32_t step(void) {
  play_receive();
  tell_sticks();
  uint32_t inputs = buttons_take();
  replay_inputs(inputs);
  uint32_t report = cart_step(inputs);
  replay_report(report);
  if (report & REPORT_NEW_GAME)
    told_sticks.all = 0;
  if (report & REPORT_SAVE)
    save_reports |= report;
  transmit();
  log_pump();

  leds_beat(samples_used);
  watchdog_feed();
  return report;
}

// True if more is left.
static bool draw_some(void) {
  if (cart_has(EXPORT_DRAW_SLICE))
    return cart_call(EXPORT_DRAW_SLICE, 0);
  cart_draw();
  return false;
}

uint32_t play_take_save_reports(void) {
  uint32_t reports = save_reports;
  save_reports = 0;
  return reports;
}

bool play_turn(bool may_draw_on) {
  uint32_t reports = 0;
  for (const uint32_t due = samples_taken; samples_used != due;)
    reports |= step();
  if (reports & REPORT_REDRAW || (has_slices_left && may_draw_on))
    has_slices_left = draw_some();
  return has_slices_left || samples_used != samples_taken;
}
