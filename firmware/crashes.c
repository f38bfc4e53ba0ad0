#include "crashes.h"
#include "sections.h"
#include "stm32f103.h"

// The tally begins at an unlikely number, which tells it from whatever else RAM may hold.
#define TALLY_ZERO 0xC7A54E00U
#define MAX_COUNT 0xFFFFU

SURVIVES_RESTART static uint32_t tally;

bool crashes_start(void) {
  uint32_t causes = RCC->CSR;
  RCC->CSR |= RCC_CSR_RMVF;
  // A probe also resets by software, after using the RAM for its own ends.
  if (!(causes & (RCC_CSR_SFTRSTF | RCC_CSR_IWDGRSTF)) || crashes_count() > MAX_COUNT)
    crashes_forget();
  bool was_watchdog = causes & RCC_CSR_IWDGRSTF;
  if (was_watchdog)
    crashes_add();
  return was_watchdog;
}

uint32_t crashes_count(void) {
  return tally - TALLY_ZERO;
}

void crashes_add(void) {
  tally++;
}

void crashes_forget(void) {
  tally = TALLY_ZERO;
}
