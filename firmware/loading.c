#include "loading.h"
#include "cart.h"
#include "crashes.h"
#include "drivers/buttons.h"
#include "drivers/clock.h"
#include "fault.h"
#include "log.h"
#include "saves.h"
#include <string.h>

// After more crashes in a row than this, the save may be their cause.
#define CRASHES_FORGIVEN 2U
// Both count from the end of the message's reading time.
#define OFFER_MS 3000U
#define HOLD_MS 2000U

static bool is_erase_button_down(void) {
  return buttons_read() & INPUT_BUTTON1;
}

// A button that was down before the offer is no answer to it: it may be what made the cart crash.
static bool player_wants_erase(const char *problem) {
  bool was_up = !is_erase_button_down();
  log_flush();
  log_line("F Save not %s. It is kept, and saving is off. Hold button 1 to erase it", problem);
  fault_show();
  for (uint32_t ms = 0, held_ms = 0; ms < OFFER_MS || held_ms > 0; ms++) {
    clock_wait_ms(1);
    bool is_down = is_erase_button_down();
    was_up |= !is_down;
    held_ms = is_down && was_up ? held_ms + 1 : 0;
    if (held_ms == HOLD_MS)
      return true;
  }
  return false;
}

// To erase a save is to let the cart store its defaults over it.
static void set_save_aside(const char *problem) {
  if (player_wants_erase(problem)) {
    fault_announce("Erasing the save");
    crashes_forget();
    saves_request();
  } else {
    saves_are_off = true;
  }
}

static uint32_t start_cart(Start *start) {
  start->held = buttons_read();
  return cart_start(start->seed, start->held);
}

// Only a cart that takes snapshots is sure to say what it made of its block. A save of zeros alone
// has nothing to lose.
static bool has_refused(const Save *save, uint32_t report) {
  return save->words > 0 && (report & (REPORT_NEW_GAME | REPORT_LOADED)) == REPORT_NEW_GAME;
}

// A message wipes what the cart has drawn, so after one the cart is instantiated again.
uint32_t loading_start_cart(Start *start) {
  Save *save = &start->save;
  journal_open(cart->id);
  if (cart_block_words > 0 && !journal_can_keep(cart_block_words)) {
    fault_announce("Save may not fit. Make room with rdc-tetris saves --forget ID");
    cart_instantiate();
  }
  if (cart_block_words > 0 && journal_read(save, cart->id)) {
    bool keeps_crashing = crashes_count() > CRASHES_FORGIVEN;
    if (!keeps_crashing && save->words <= cart_block_words) {
      memset(cart_block, 0, 4 * cart_block_words);
      memmove(cart_block, save->block, 4 * save->words);
      uint32_t report = start_cart(start);
      if (!has_refused(save, report)) {
        // The log must tell a save of zeros alone from no save, which keeps the initial data.
        static const uint32_t zero;
        if (save->words == 0) {
          save->words = 1;
          save->block = &zero;
        }
        return report;
      }
    }
    set_save_aside(keeps_crashing ? "loaded after crashes" : "understood");
    cart_instantiate();
  }
  save->words = 0;
  return start_cart(start);
}
