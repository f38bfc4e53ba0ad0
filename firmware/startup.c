// The vector table, and what C needs before main.
#include "board.h"
#include "drivers/buttons.h"
#include "fault.h"
#include "stm32f103.h"

// From firmware.ld.
extern uint32_t data_image[], data_start[], data_end[], bss_start[], bss_end[], stack_top[];

int main(void);

void reset_handler(void) {
  const uint32_t *from = data_image;
  for (uint32_t *to = data_start; to != data_end; to++)
    *to = *from++;
  for (uint32_t *to = bss_start; to != bss_end; to++)
    *to = 0;
  // Taking an interrupt reads the table, which must not wait for flash during a save.
  SCB->VTOR = (uint32_t)data_start;
  main();
}

typedef void (*Handler)(void);

// Memory, bus and usage faults are left disabled, so they all arrive as hard faults.
__attribute__((section(".vectors"), used)) static struct {
  uint32_t *initial_stack;
  Handler reset, nmi, hard_fault, never_enabled[3];
  uint8_t panel_settings[16];
  Handler unused[4], systick;
} vectors = {
    .initial_stack = stack_top,
    .reset = reset_handler,
    .nmi = fault_handler,
    .hard_fault = fault_handler,
    .panel_settings = PANEL_SETTINGS,
    .systick = buttons_sample,
};
