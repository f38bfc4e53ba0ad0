#include "wear.h"
#include "contract.h"
#include "sections.h"
#include <sys/param.h>

#define BORROWED_ERASES 2

// Each erase adds an interval, and game time pays it off.
SURVIVES_RESTART static uint32_t owed_ms;

void wear_start(bool is_after_crash) {
  // More than this can only be what another image has left in RAM.
  if (!is_after_crash || owed_ms > (ERASE_BURST + BORROWED_ERASES) * ERASE_INTERVAL_MS)
    owed_ms = 0;
}

void wear_pass_time(uint32_t now_ms) {
  static uint32_t paid_until_ms;
  owed_ms -= MIN(owed_ms, now_ms - paid_until_ms);
  paid_until_ms = now_ms;
}

bool wear_allows_erase(bool is_game_over) {
  uint32_t burst = ERASE_BURST + (is_game_over ? BORROWED_ERASES : 0);
  return owed_ms <= (burst - 1) * ERASE_INTERVAL_MS;
}

void wear_count_erase(void) {
  owed_ms += ERASE_INTERVAL_MS;
}
