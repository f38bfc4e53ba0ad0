// Runs the cart in assembly/launcher/, which follows those that it lists.
#include "launcher.h"
#include "cart.h"
#include "crashes.h"
#include "drivers/buttons.h"
#include "drivers/clock.h"
#include "drivers/tft.h"

// From compiler/link/. Each name ends in a line feed.
extern const char cart_names[];

SURVIVES_RESTART static volatile uint32_t choice;

static uint32_t ask(uint32_t count) {
  cart_chosen = linked_carts + count;
  cart_open();
  cart_instantiate();
  for (const char *at = cart_names; *at != '\0'; at++)
    cart_call(EXPORT_RECEIVE, *at);
  for (uint32_t report = REPORT_REDRAW; !(report & REPORT_GAME_OVER);) {
    if (report & REPORT_REDRAW) {
      cart_call(EXPORT_DRAW, 0);
      tft_light();
    }
    clock_wait_ms(1);
    report = cart_call(EXPORT_STEP, buttons_read());
  }
  return cart_call(EXPORT_SCORE, 0);
}

void launcher_run(void) {
  uint32_t count = 0;
  for (const char *at = cart_names; *at != '\0'; at++)
    count += *at == '\n';
  if (crashes_count() == 0 || choice >= count) {
    // Should the list itself crash, nothing has been chosen.
    choice = count;
    choice = ask(count);
  }
  cart_chosen = linked_carts + choice;
}
