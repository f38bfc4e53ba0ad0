#include "log.h"
#include "drivers/uart.h"
#include "sections.h"
#include <stdarg.h>
#include <string.h>

// Holds the lines that open a game with a block of 256 bytes, and those of its first presses.
#define BUFFER_BYTES 644U
#define KEPT_FOR_LINES 128U
// Room comes free only when the UART has finished what it was given.
#define MAX_BYTES_IN_FLIGHT 128U
#define MAX_TEXT_BYTES 160U
#define BODY_OFFSET (sizeof "$SS " - 1)

SURVIVES_RESTART bool log_is_on;

// The bytes in flight come first, then those that wait.
static char buffer[BUFFER_BYTES];
static uint32_t in_flight, used;

static uint8_t line_number;
static uint32_t lines_dropped;

// What does not fit is only counted.
void log_put_byte(char byte) {
  if (used < BUFFER_BYTES)
    buffer[used] = byte;
  used++;
}

static void put_number(uint32_t value, uint32_t base, int32_t digits) {
  uint32_t unit = 1;
  while (--digits > 0 || value / unit >= base)
    unit *= base;
  for (; unit > 0; unit /= base) {
    uint32_t digit = value / unit % base;
    log_put_byte((char)(digit + (digit < 10 ? '0' : 'A' - 10)));
  }
}

static void put_hex(uint32_t value, int32_t digits) {
  put_number(value, 16, digits);
}

static void put_string(const char *string) {
  while (*string != '\0')
    log_put_byte(*string++);
}

static void put_list(char kind, const uint8_t *item, uint32_t count) {
  for (uint32_t limit = used + MAX_TEXT_BYTES; count > 0 && used < limit; count--) {
    uint32_t value = *item++;
    if (kind == 'b') {
      put_hex(value, 2);
      continue;
    }
    value |= (uint32_t)*item++ << 8;
    if (kind == 'w' && value >= ' ' && value <= '~' && value != '$' && value != '*' &&
        value != '\\') {
      log_put_byte((char)value);
    } else {
      log_put_byte(kind == 'w' ? '\\' : ' ');
      put_hex(value, 4);
    }
  }
}

static void put_body(const char *format, va_list arguments) {
  for (; *format != '\0'; format++) {
    if (*format != '%') {
      log_put_byte(*format);
      continue;
    }
    char kind = *++format;
    uint32_t argument = va_arg(arguments, uint32_t);
    if (kind <= '8')
      put_hex(argument, kind - '0');
    else if (kind == 'u')
      put_number(argument, 10, 1);
    else if (kind == 's')
      put_string((const char *)argument);
    else
      put_list(kind, (const uint8_t *)argument, va_arg(arguments, uint32_t));
  }
}

// Until an L line has found room, no other line may follow those that were dropped.
void log_line(const char *format, ...) {
  uint32_t start = used;
  log_put_byte('$');
  put_hex(line_number, 2);
  log_put_byte(' ');
  va_list arguments;
  va_start(arguments, format);
  put_body(format, arguments);
  va_end(arguments);
  uint8_t sum = 0;
  for (uint32_t at = start + 1; at < used && at < BUFFER_BYTES; at++)
    sum += buffer[at];
  log_put_byte('*');
  put_hex(sum, 2);
  put_string("\r\n");

  bool owns_up = *format == 'L';
  if (!log_is_on) {
    used = start;
    lines_dropped = 0;
  } else if (used <= BUFFER_BYTES && (owns_up || lines_dropped == 0)) {
    line_number++;
    lines_dropped = 0;
  } else {
    used = start;
    line_number += !owns_up;
    lines_dropped += !owns_up;
  }
}

const char *log_first_body(void) {
  return buffer + BODY_OFFSET;
}

bool log_takes_bytes(void) {
  return used < BUFFER_BYTES - KEPT_FOR_LINES;
}

bool log_is_busy(void) {
  return used > BUFFER_BYTES / 2;
}

void log_pump(void) {
  if (used == 0 || uart_is_sending())
    return;
  used -= in_flight;
  memmove(buffer, buffer + in_flight, used);
  if (lines_dropped > 0)
    log_line("L %u", lines_dropped);
  in_flight = used < MAX_BYTES_IN_FLIGHT ? used : MAX_BYTES_IN_FLIGHT;
  if (in_flight > 0)
    uart_send(buffer, in_flight);
}

void log_make_room(uint32_t body_bytes) {
  while (used + body_bytes > BUFFER_BYTES - KEPT_FOR_LINES / 2)
    log_pump();
}

void log_flush(void) {
  while (used > 0)
    log_pump();
}

void log_discard(void) {
  used = in_flight = 0;
}
