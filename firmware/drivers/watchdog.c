#include "watchdog.h"
#include "stm32f103.h"

#define KEY_START 0xCCCCU
#define KEY_UNLOCK 0x5555U
#define KEY_RELOAD 0xAAAAU

void watchdog_start(void) {
  IWDG->KR = KEY_START;
  IWDG->KR = KEY_UNLOCK;
  // The reload value stays at its maximum, 4,095.
  IWDG->PR = IWDG_PR_PR_1;
}

void watchdog_feed(void) {
  IWDG->KR = KEY_RELOAD;
}
