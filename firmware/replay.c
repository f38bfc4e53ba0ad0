#include "replay.h"
#include "cart.h"
#include "log.h"
#include "probe_log.h"

uint32_t replay_steps;
static uint32_t logged_inputs;
// A cart that has reported NewGame takes snapshots, and reports the inputs that counted. Any other
// is replayed from its power-up, with the pins as they were.
static bool has_snapshots;

static void log_starting_block(const void *block, uint32_t words) {
  probe_log_block(block, words);
  log_block(block, 4 * words);
}

static void log_snapshot(void) {
  has_snapshots = true;
  replay_steps = logged_inputs = 0;
  if (!log_is_on && !probe_log_is_on())
    return;
  cart_call(EXPORT_SAVE, BLOCK_KIND_SNAPSHOT);
  log_line("G 3 %8 %8", cart->id, cart->crc);
  log_starting_block(cart_block, cart_used_block_words());
}

static bool is_wanted(void) {
  return cart_call(EXPORT_WANTS_LOG, 0);
}

void replay_prepare(void) {
  log_is_on |= is_wanted();
}

void replay_begin(uint32_t report, uint32_t seed, uint32_t held, const Save *loaded) {
  log_is_on = is_wanted();
  if (!log_is_on)
    log_discard();
  if (report & REPORT_NEW_GAME) {
    log_snapshot();
  } else {
    log_line("G 3 %8 %8 %8 %2", cart->id, cart->crc, seed, held);
    log_starting_block(loaded->block, loaded->words);
  }
}

static void log_inputs(uint32_t inputs) {
  if (inputs != logged_inputs)
    log_line("K %u %2", replay_steps, inputs);
  logged_inputs = inputs;
}

void replay_inputs(uint32_t inputs) {
  replay_steps++;
  if (has_snapshots)
    return;
  log_inputs(inputs);
  // Should the step hang, what led to it is on the wire already.
  log_pump();
}

void replay_report(uint32_t report) {
  // A log that comes on again waits for a game's start, as nothing could be replayed before it.
  if (report & (REPORT_SAVE | REPORT_NEW_GAME))
    log_is_on = (log_is_on || report & REPORT_NEW_GAME) && is_wanted();
  // The step that restarts is left out, so that the old game's replay ends on its own result.
  if (report & REPORT_NEW_GAME) {
    log_snapshot();
    return;
  }
  if (has_snapshots)
    log_inputs((report & BUTTON_MASK) | (report >> LIMIT_REPORT_SHIFT & LIMIT_MASK));
  if (report & (REPORT_LOCK | REPORT_PAUSE | REPORT_GAME_OVER) && cart_has(EXPORT_SCORE))
    log_line("S %u %u", replay_steps, cart_call(EXPORT_SCORE, 0));
}
