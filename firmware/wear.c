#include "wear.h"
#include "contract.h"
#include "sections.h"
#include <sys/param.h>

// Each erase adds an interval, and game time pays it off.
SURVIVES_RESTART static uint32_t owed_ms;

void wear_start(bool is_after_crash) {
  // More than this can only be what another image has left in RAM.
  if (!is_after_crash || owed_ms > ERASE_BURST * ERASE_INTERVAL_MS)
    owed_ms = 0;
}

void wear_pass_time(uint32_t now_ms) {
  static uint32_t paid_until_ms;
  owed_ms -= MIN(owed_ms, now_ms - paid_until_ms);
  paid_until_ms = now_ms;
}

bool wear_allows_erase(void) {
  return owed_ms <= (ERASE_BURST - 1) * ERASE_INTERVAL_MS;
}

void wear_count_erase(void) {
  owed_ms += ERASE_INTERVAL_MS;
}
