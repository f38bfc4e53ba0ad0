#include "log.h"
#include "drivers/uart.h"
#include <stdbool.h>

// Holds all the lines that open a game. Being a power of two, it lets the counters wrap.
#define RING_BYTES 1024U
#define FRAME_BYTES (sizeof "$SS *CC\r\n" - 1)

static char ring[RING_BYTES];
static uint32_t bytes_written;
static uint32_t bytes_handed_over;

static uint8_t line_number;
static uint32_t lines_dropped;

// Each of these returns the sum of the characters that it put.
static uint32_t put(char character) {
  ring[bytes_written++ % RING_BYTES] = character;
  return (uint8_t)character;
}

static uint32_t put_hex(uint32_t byte) {
  uint32_t sum = put(text_hex_digit(byte >> 4));
  return sum + put(text_hex_digit(byte));
}

static uint32_t put_string(const char *string) {
  uint32_t sum = 0;
  while (*string != '\0')
    sum += put(*string++);
  return sum;
}

static bool put_line(const Text *body) {
  uint32_t used = bytes_written - bytes_handed_over + uart_bytes_left();
  if (used + FRAME_BYTES + body->length > RING_BYTES)
    return false;
  put('$');
  uint32_t sum = put_hex(line_number++);
  sum += put(' ');
  sum += put_string(body->chars);
  put('*');
  put_hex(sum);
  put_string("\r\n");
  return true;
}

static void own_up_to_dropped_lines(void) {
  if (lines_dropped == 0)
    return;
  Text body;
  text_begin(&body, "L ");
  text_add_decimal(&body, lines_dropped);
  if (put_line(&body))
    lines_dropped = 0;
}

void log_line(const Text *body) {
  own_up_to_dropped_lines();
  if (lines_dropped > 0 || !put_line(body)) {
    lines_dropped++;
    line_number++;
  }
}

void log_notice(const char *message) {
  Text body;
  text_begin(&body, "F ");
  text_add(&body, message);
  log_line(&body);
}

void log_pump(void) {
  own_up_to_dropped_lines();
  uint32_t waiting = bytes_written - bytes_handed_over;
  if (waiting == 0 || uart_bytes_left() > 0)
    return;
  uint32_t start = bytes_handed_over % RING_BYTES;
  uint32_t count = waiting < RING_BYTES - start ? waiting : RING_BYTES - start;
  uart_send(ring + start, count);
  bytes_handed_over += count;
}

void log_flush(void) {
  do {
    log_pump();
    while (uart_bytes_left() > 0) {
    }
  } while (bytes_written != bytes_handed_over || lines_dropped > 0);
}
