#include "chip_check.h"
#include "fault.h"
#include "log.h"

#define FLASH_SIZE_KB (*(const volatile uint16_t *)0x1FFFF7E0U)

// A number from compiler/link/.
extern const uint8_t needed_flash_kb[];

void chip_check(void) {
  if (FLASH_SIZE_KB >= (uintptr_t)needed_flash_kb)
    return;
  log_line("F This image needs a C8 chip. Flash one made without --chip c8");
  fault_show_for_good();
}
