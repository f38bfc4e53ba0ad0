// The vector table, and what C needs before main.
#include "drivers/buttons.h"
#include "fault.h"
#include "pieces/piece_data.h"
#include "stm32f103.h"

// From firmware.ld and compiler/link/.
extern uint32_t data_image[], data_start[], data_end[], bss_start[], bss_end[], stack_top[];

int main(void);

void reset_handler(void) {
  const uint32_t *from = data_image;
  uint32_t *to = data_start;
  while (to != data_end)
    *to++ = *from++;
  for (to = bss_start; to != bss_end;)
    *to++ = 0;
  piece_data_copy();
  // Taking an interrupt reads the table, which must not wait for flash during a save.
  SCB->VTOR = (uint32_t)data_start;
  // C handlers expect a stack aligned to eight bytes, which this core's reset value does not give.
  SCB->CCR = SCB_CCR_STKALIGN_Msk;
  main();
}

typedef void (*Handler)(void);

// Memory, bus and usage faults are left disabled, so they all arrive as hard faults. An image has
// its panel's settings, and the place of the probe's log, in the reserved words.
__attribute__((section(".vectors"), used)) static struct {
  uint32_t *initial_stack;
  Handler reset, nmi, hard_fault, never_enabled[3], reserved[4], never_raised[4], systick;
} vectors = {
    .initial_stack = stack_top,
    .reset = reset_handler,
    .nmi = fault_handler,
    .hard_fault = fault_handler,
    .systick = buttons_sample,
};
