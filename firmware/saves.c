#include "saves.h"
#include "cart.h"
#include "drivers/buttons.h"
#include "drivers/leds.h"
#include "journal.h"
#include "log.h"
#include "pieces/receive.h"
#include "play.h"
#include "probe_log.h"
#include "wear.h"

// The journal writes straight from the cart's block. If steps change that during this many saves in
// a row, they wait for saves from then on.
#define SPOILT_SAVES_FORGIVEN 2U
// An erase that a pause brings on is then over before a person could resume.
#define PATIENCE_MS 20U

static enum { IDLE, FILLING, WRITING, AWAITING_ERASE } phase;
static bool is_due;
// Of the steps whose state is not stored yet.
static uint32_t unsaved_reports;
static uint32_t waiting_since;
static uint8_t spoilt_saves;

bool saves_are_off;

void saves_request(void) {
  if (phase == IDLE && !is_due)
    waiting_since = samples_used;
  is_due = cart_block_words > 0 && !saves_are_off;
}

// True once a save has given way to play for long enough.
static bool is_overdue(void) {
  return (is_due || phase != IDLE) && samples_taken - waiting_since >= PATIENCE_MS;
}

// True if play has more to do at once.
static bool let_play(void) {
  // Only the first slice of a picture, which answers the player, comes before an overdue save.
  bool is_busy = play_turn(!is_overdue());
  uint32_t reports = play_take_save_reports();
  unsaved_reports |= reports;
  if (reports != 0)
    saves_request();
  return is_busy;
}

// The write gets what is left of a millisecond in which a turn of play ends, however long that was.
static void between_half_words(void) {
  static uint32_t last_turn_ended;
  if (samples_taken == last_turn_ended)
    return;
  if (spoilt_saves < SPOILT_SAVES_FORGIVEN) {
    while (let_play() && !is_overdue()) {
    }
  } else {
    receive_deliver();
  }
  last_turn_ended = samples_taken;
}

static bool may_erase(void) {
  if (!wear_allows_erase(unsaved_reports & REPORT_GAME_OVER))
    return false;
  // The UART's ring needs all its room for the time of an erase.
  receive_deliver();
  return !cart_call(EXPORT_IS_STEERING, 0);
}

// True if the cart has more of its block to write.
static bool fill_some(void) {
  if (cart_has(EXPORT_SAVE_SLICE))
    return cart_call(EXPORT_SAVE_SLICE, 0);
  cart_call(EXPORT_SAVE, BLOCK_KIND_STORED);
  return false;
}

static void write_block(void) {
  phase = WRITING;
  JournalResult result =
      journal_write(cart->id, cart_block, cart_used_block_words(), between_half_words);
  phase = result == JOURNAL_AWAITS_ERASE ? AWAITING_ERASE : IDLE;
  bool was_spoilt = result == JOURNAL_BLOCK_CHANGED;
  if (spoilt_saves < SPOILT_SAVES_FORGIVEN)
    spoilt_saves = was_spoilt ? spoilt_saves + 1 : 0;
  if (was_spoilt)
    is_due = true;
  if (result == JOURNAL_WORN) {
    log_line("F Not saved: the flash no longer programs");
    leds_show_trouble();
  }
}

// Does what it can of a requested save. True if there is more to do at once.
static bool tend(bool is_play_busy) {
  // Once a second save is held up by the same erase, no chance of that is left to pass for drawing.
  bool is_urgent = phase == AWAITING_ERASE && is_due;
  if (is_play_busy && !is_urgent && !is_overdue())
    return false;
  if (probe_log_needs_block() || (phase == AWAITING_ERASE && !may_erase())) {
    waiting_since = samples_taken;
    return false;
  }
  if (phase == AWAITING_ERASE) {
    wear_count_erase();
    journal_erase();
    phase = IDLE;
    is_due = true;
    return true;
  }
  if (phase == IDLE && !is_due) {
    unsaved_reports = 0;
    return false;
  }
  // A request that comes after this is for a later state, and gets a save of its own.
  if (phase != FILLING)
    is_due = false;
  phase = FILLING;
  if (!fill_some())
    write_block();
  return true;
}

bool saves_turn(void) {
  bool is_play_busy = let_play();
  return tend(is_play_busy) || is_play_busy;
}
