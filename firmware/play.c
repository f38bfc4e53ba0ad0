#include "play.h"
#include "cart.h"
#include "drivers/buttons.h"
#include "drivers/leds.h"
#include "drivers/watchdog.h"
#include "log.h"
#include "pieces/draw_queue.h"
#include "pieces/receive.h"
#include "pieces/sticks.h"
#include "replay.h"

bool play_has_slices_left, play_has_draw_queue;
static uint32_t save_reports;

static void transmit(void) {
  // A stop message must find no half of a message on the wire, so such a cart waits until there is
  // room for all that its queue can hold.
  if (!cart_has(EXPORT_TRANSMIT) || (cart->stop_message_bytes > 0 && log_is_busy()))
    return;
  for (int32_t byte; log_takes_bytes() && (byte = (int32_t)cart_call(EXPORT_TRANSMIT, 0)) >= 0;)
    log_put_byte((char)byte);
}

static uint32_t step(void) {
  receive_deliver();
  sticks_tell();
  uint32_t inputs = buttons_take();
  replay_inputs(inputs);
  uint32_t report = cart_step(inputs);
  replay_report(report);
  if (report & REPORT_NEW_GAME)
    sticks_forget();
  if (report & REPORT_SAVE)
    save_reports |= report;
  transmit();
  log_pump();

  leds_beat(samples_used);
  watchdog_feed();
  return report;
}

static void draw_some(bool is_picture_wanted) {
  if (cart_has(EXPORT_DRAW_SLICE))
    play_has_slices_left = cart_call(EXPORT_DRAW_SLICE, 0);
  else if (play_has_draw_queue)
    draw_queue_turn(is_picture_wanted);
  else
    cart_draw();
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
  if (reports & REPORT_REDRAW || (play_has_slices_left && may_draw_on))
    draw_some(reports & REPORT_REDRAW);
  return play_has_slices_left || samples_used != samples_taken;
}
