#include "fault.h"
#include "art.h"
#include "cart.h"
#include "crashes.h"
#include "drivers/clock.h"
#include "drivers/leds.h"
#include "drivers/tft.h"
#include "drivers/watchdog.h"
#include "fonts.h"
#include "log.h"
#include "paint.h"
#include "replay.h"
#include "wasm3/executor.h"

#define READING_TIME_MS 3000U
#define PICTURE_RIGHT (PICTURE_LEFT + PICTURE_WIDTH)
#define MAX_LOGGED_CALLS 8U

enum { PAPER, INK };

static int32_t width_of_word(const char *word) {
  int32_t width = 0;
  for (; *word != '*' && *word != ' '; word++)
    width += LARGE_FONT_WIDTH;
  return width;
}

// Breaks lines between words.
void fault_show(void) {
  static const uint16_t palette[] = {[PAPER] = MESSAGE_PAPER, [INK] = MESSAGE_INK};
  leds_show_trouble();
  log_pump();
  paint_begin(palette, sizeof palette / sizeof *palette, PAPER);
  int32_t x = PICTURE_LEFT;
  int32_t y = LARGE_FONT_HEIGHT;
  for (const char *text = log_first_body() + sizeof "F"; *text != '*'; text++) {
    if (x > PICTURE_LEFT && x + width_of_word(text) > PICTURE_RIGHT) {
      x = PICTURE_LEFT;
      y += LARGE_FONT_HEIGHT;
    }
    fonts_paint(x, y, FONT_LARGE, *text, INK, PAPER);
    x += LARGE_FONT_WIDTH;
  }
  tft_light();
  clock_wait_ms(READING_TIME_MS);
}

void fault_announce(const char *message) {
  log_flush();
  log_line("F %s", message);
  fault_show();
}

static void stop_play(void) {
  __disable_irq();
  watchdog_feed();
  log_flush();
}

void fault_log_place(void) {
  stop_play();
  uint16_t places[MAX_LOGGED_CALLS];
  uint32_t depth = 0;
  while (depth < MAX_LOGGED_CALLS && (places[depth] = (uint16_t)executor_trace(depth)) != 0)
    depth++;
  log_line("T %u %8%a", replay_steps, cart.crc, places, depth);
  log_flush();
}

_Noreturn void fault_show_and_restart(void) {
  log_pump();
  // The fault may have come in the middle of a command, or before the panel was set up.
  tft_wake();
  fault_show();
  crashes_restart();
}

// The executor calls it from a unit that the link-time optimiser cannot see.
__attribute__((used)) _Noreturn void cart_trapped(const char *cause) {
  fault_log_place();
  log_line("F Wasm trap: %s", cause);
  fault_show_and_restart();
}

static const char *name_of_fault(uint32_t status) {
  if (status & SCB_CFSR_BUSFAULTSR_Msk)
    return "bus error";
  if (status & SCB_CFSR_MEMFAULTSR_Msk)
    return "bad jump";
  if (status & SCB_CFSR_USGFAULTSR_Msk)
    return "bad instruction";
  return "exception";
}

// Only fault_handler's assembly calls it, which the compiler cannot see.
__attribute__((used)) _Noreturn void cpu_faulted(uint32_t address) {
  uint32_t status = SCB->CFSR;
  stop_play();
  log_line("F CPU fault: %s at %8, CFSR=%8", name_of_fault(status), address, status);
  fault_show_and_restart();
}

// The CPU has pushed r0-r3, r12 and lr, and above them the address at which it faulted.
__attribute__((naked)) void fault_handler(void) {
  __asm__("ldr r0, [sp, #24]\n"
          "b cpu_faulted");
}
