#include "stop_message.h"
#include "cart.h"
#include "drivers/buttons.h"
#include "drivers/uart.h"
#include "log.h"
#include "stm32f103.h"

// Every step pumps the log. After this, the longest message is still out within 100 ms.
#define STALL_MS 90
// From then on the bytes that wait are sent, so that the wire is free when the message is due.
#define CLEAR_WIRE_MS 30
// The count takes 24 days to rise from this, and the next step restarts it.
#define ALREADY_SENT INT32_MIN

#define SYSTICK_VECTOR (16 + SysTick_IRQn)

static bool is_armed;

// Gives the UART the next thing that is due, if it is free.
// It must not be copied into RAM with its caller.
__attribute__((noinline, long_call)) static void send_some(void) {
  if (log_unpumped_ms < CLEAR_WIRE_MS || uart_is_sending() || log_send_finished() ||
      log_unpumped_ms < STALL_MS)
    return;
  const char *end = (const char *)cart + cart->packed_at;
  // The message's own line feed ends a half-sent line, which would otherwise swallow it.
  uint32_t count = 1;
  if (!cart->stop_message_is_line || !uart_is_in_mid_line) {
    count = cart->stop_message_bytes;
    log_unpumped_ms = ALREADY_SENT;
  }
  uart_send(end - count, count);
}

RUNS_FROM_RAM static void sample_and_watch(void) {
  buttons_sample();
  log_unpumped_ms++;
  if (!(FLASH->SR & FLASH_SR_BSY))
    send_some();
}

void stop_message_arm(void) {
  is_armed = cart->stop_message_bytes > 0;
  // The vector table is in RAM.
  if (is_armed)
    ((void (**)(void))SCB->VTOR)[SYSTICK_VECTOR] = sample_and_watch;
}

void stop_message_send(void) {
  if (!is_armed)
    return;
  for (log_unpumped_ms = STALL_MS; log_unpumped_ms != ALREADY_SENT;)
    send_some();
  // Whatever still waits is older than the message, and could start the robot again.
  log_discard();
}
