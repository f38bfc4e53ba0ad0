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
#include "pieces/stop_message.h"
#include "replay.h"
#include "wasm3/executor.h"
#include <stddef.h>

#define READING_TIME_MS 3000U
#define PICTURE_RIGHT (PICTURE_LEFT + PICTURE_WIDTH)
#define PLACE_TOP (SCREEN_HEIGHT - LARGE_FONT_HEIGHT)
#define MAX_LOGGED_CALLS 8U
#define IN_REGISTER __attribute__((unused))

enum { PAPER, INK };

static int32_t length_of_word(const char *word) {
  int32_t length = 0;
  while (word[length] != '*' && word[length] != ' ')
    length++;
  return length;
}

// Breaks lines between words, and leaves out those that would begin at `bottom`.
static void write_text(const char *text, int32_t font, int32_t y, int32_t bottom) {
  const int32_t width = font == FONT_LARGE ? LARGE_FONT_WIDTH : SMALL_FONT_WIDTH;
  for (int32_t x = PICTURE_LEFT; *text != '*'; text++, x += width) {
    if (x > PICTURE_LEFT && x + width * length_of_word(text) > PICTURE_RIGHT) {
      x = PICTURE_LEFT;
      y += 2 * width;
    }
    if (y < bottom)
      fonts_paint(x, y, font, *text, INK, PAPER);
  }
}

static void clear(void) {
  static const uint16_t palette[] = {[PAPER] = MESSAGE_PAPER, [INK] = MESSAGE_INK};
  paint_begin(palette, sizeof palette / sizeof *palette, PAPER);
}

static void show_message(void) {
  leds_show_trouble();
  log_pump();
  write_text(log_first_body() + sizeof "F", FONT_LARGE, LARGE_FONT_HEIGHT, PLACE_TOP);
  tft_light();
  clock_wait_ms(READING_TIME_MS);
}

void fault_show(void) {
  clear();
  show_message();
}

_Noreturn void fault_show_for_good(void) {
  fault_show();
  for (;;)
    clock_wait_ms(1);
}

void fault_announce(const char *message) {
  log_flush();
  log_line("F %s", message);
  fault_show();
}

static void stop_play(void) {
  __disable_irq();
  watchdog_feed();
  stop_message_send();
  log_flush();
}

static void show_place(void) {
  stop_play();
  uint16_t places[MAX_LOGGED_CALLS];
  uint32_t depth = 0;
  while (depth < MAX_LOGGED_CALLS && (places[depth] = (uint16_t)executor_trace(depth)) != 0)
    depth++;
  log_line("T %u %8%a", replay_steps, cart->crc, places, depth);
  clear();
  write_text(log_first_body(), FONT_SMALL, PLACE_TOP, SCREEN_HEIGHT);
  log_flush();
}

static _Noreturn void show_and_restart(void) {
  show_message();
  crashes_restart();
}

// Only assembly calls this and cpu_faulted, which the compiler cannot see.
__attribute__((used)) _Noreturn void announce_trap(const char *cause, const void *detail,
                                                   uint32_t length) {
  show_place();
  log_line("F Wasm trap: %s", cause, detail, length);
  show_and_restart();
}

// A trap can come from the deepest call of all, and never returns there, so the stack starts again.
__attribute__((naked)) _Noreturn void fault_trap(IN_REGISTER const char *cause,
                                                 IN_REGISTER const void *detail,
                                                 IN_REGISTER uint32_t length) {
  __asm__("ldr sp, =stack_top\n"
          "b announce_trap\n"
          ".ltorg");
}

// Its causes have no details, so it does not matter what those registers hold.
__attribute__((used, naked)) _Noreturn void cart_trapped(IN_REGISTER const char *cause) {
  __asm__("b %c0" : : "i"(fault_trap));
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

__attribute__((used)) _Noreturn void cpu_faulted(uint32_t address) {
  uint32_t status = SCB->CFSR;
  stop_play();
  log_line("F CPU fault: %s at %8, CFSR=%8", name_of_fault(status), address, status);
  log_pump();
  // The fault may have come in the middle of a command, or before the panel was set up.
  tft_wake();
  clear();
  show_and_restart();
}

// The CPU has pushed r0-r3, r12 and lr, and above them the address at which it faulted.
__attribute__((naked)) void fault_handler(void) {
  __asm__("ldr r0, [sp, #24]\n"
          "b cpu_faulted");
}
