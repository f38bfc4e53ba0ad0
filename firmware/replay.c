#include "replay.h"
#include "cart.h"
#include "contract.h"
#include "log.h"

#define GAME_LINE "G 1" // the digit is the log's format
#define BYTES_PER_LINE 32U

static uint32_t steps;
static uint32_t logged_buttons;

void replay_begin(void) {
  steps = 0;
  logged_buttons = 0;
  cart_save(BLOCK_KIND_SNAPSHOT);
  const uint8_t *block = cart_memory + cart_block();
  uint32_t end = BLOCK_BYTES;
  while (end > 0 && block[end - 1] == 0)
    end--;

  Text line;
  text_begin(&line, GAME_LINE);
  log_line(&line);
  for (uint32_t next = 0; next < end;) {
    text_begin(&line, "B ");
    do
      text_add_hex(&line, block[next++], 2);
    while (next < end && next % BYTES_PER_LINE != 0);
    log_line(&line);
  }
}

static void begin_timed_line(Text *line, const char *kind) {
  text_begin(line, kind);
  text_add_decimal(line, steps);
  text_add(line, " ");
}

// Not inlined, so that its line is not on the stack while the cart runs.
__attribute__((noinline)) static void log_events(uint32_t report) {
  Text line;
  if ((report & BUTTON_MASK) != logged_buttons) {
    logged_buttons = report & BUTTON_MASK;
    begin_timed_line(&line, "K ");
    text_add_hex(&line, logged_buttons, 2);
    log_line(&line);
  }
  if (report & (REPORT_LOCK | REPORT_PAUSE | REPORT_GAME_OVER)) {
    begin_timed_line(&line, "S ");
    text_add_decimal(&line, (uint32_t)cart_score());
    log_line(&line);
  }
}

void replay_step(uint32_t report) {
  steps++;
  // The step that restarts is left out, so that the old game's replay ends on its own result.
  if (report & REPORT_NEW_GAME)
    replay_begin();
  else
    log_events(report);
}
