#include "fault.h"
#include "art.h"
#include "cart.h"
#include "contract.h"
#include "crashes.h"
#include "drivers/clock.h"
#include "drivers/leds.h"
#include "drivers/tft.h"
#include "drivers/watchdog.h"
#include "log.h"
#include "stm32f103.h"

#define READING_TIME_MS 3000U
#define PICTURE_RIGHT (PICTURE_LEFT + PICTURE_WIDTH)

static int32_t width_of_word(const char *word) {
  int32_t width = 0;
  for (; *word != '\0' && *word != ' '; word++)
    width += LARGE_FONT_WIDTH;
  return width;
}

// Breaks lines between words.
static void show(const char *message) {
  hal_fill(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, COLOUR_PANEL);
  int32_t x = PICTURE_LEFT;
  int32_t y = LARGE_FONT_HEIGHT;
  for (; *message != '\0'; message++) {
    if (x > PICTURE_LEFT && x + width_of_word(message) > PICTURE_RIGHT) {
      x = PICTURE_LEFT;
      y += LARGE_FONT_HEIGHT;
    }
    hal_glyph(x, y, FONT_LARGE, *message, COLOUR_WHITE, COLOUR_PANEL);
    x += LARGE_FONT_WIDTH;
  }
  tft_light();
  clock_wait_ms(READING_TIME_MS);
}

// The log is emptied first, so that this line cannot be dropped.
static void log_for_certain(const char *message) {
  leds_show_trouble();
  log_flush();
  log_notice(message);
  log_flush();
}

void fault_announce(const char *message) {
  log_for_certain(message);
  show(message);
}

static _Noreturn void announce_and_restart(const char *message) {
  __disable_irq();
  watchdog_feed();
  log_for_certain(message);
  // The fault may have come in the middle of a command, or before the panel was set up.
  tft_wake();
  show(message);
  crashes_restart();
}

_Noreturn void cart_trapped(const char *cause) {
  Text message;
  text_begin(&message, "Wasm trap: ");
  text_add(&message, cause);
  announce_and_restart(message.chars);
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
  Text message;
  text_begin(&message, "CPU fault: ");
  text_add(&message, name_of_fault(status));
  text_add(&message, " at ");
  text_add_hex(&message, address, 8);
  text_add(&message, ", CFSR=");
  text_add_hex(&message, status, 8);
  announce_and_restart(message.chars);
}

// The CPU has pushed r0-r3, r12 and lr, and above them the address at which it faulted.
__attribute__((naked)) void fault_handler(void) {
  __asm__("ldr r0, [sp, #24]\n"
          "b cpu_faulted");
}
