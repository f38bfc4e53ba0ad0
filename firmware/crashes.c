#include "crashes.h"
#include "probe_log.h"
#include "sections.h"
#include "stm32f103.h"

// The tally begins at an unlikely number, which tells it from whatever else RAM may hold.
#define TALLY_ZERO 0xC7A54E00U
#define MAX_COUNT 0xFFFFU
#define RESTART_WAS_OURS 0x0FA017EDU

SURVIVES_RESTART static uint32_t tally;
SURVIVES_RESTART static uint32_t restart_mark;

bool crashes_start(void) {
  uint32_t causes = RCC->CSR;
  RCC->CSR |= RCC_CSR_RMVF;
  // RAM may keep the key through a short loss of power.
  if (causes & RCC_CSR_PORRSTF)
    probe_log.key = 0;
  bool was_watchdog = causes & RCC_CSR_IWDGRSTF;
  // A probe also resets by software, and the image that it wrote is not to blame for the last one.
  bool was_fault = (causes & RCC_CSR_SFTRSTF) && restart_mark == RESTART_WAS_OURS;
  restart_mark = 0;
  if (!(was_watchdog || was_fault) || crashes_count() > MAX_COUNT)
    crashes_forget();
  if (was_watchdog)
    tally++;
  return was_watchdog;
}

uint32_t crashes_count(void) {
  return tally - TALLY_ZERO;
}

_Noreturn void crashes_restart(void) {
  tally++;
  restart_mark = RESTART_WAS_OURS;
  NVIC_SystemReset();
}

void crashes_forget(void) {
  tally = TALLY_ZERO;
}
