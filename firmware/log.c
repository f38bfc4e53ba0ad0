#include "log.h"
#include "drivers/uart.h"
#include "probe_log.h"
#include "sections.h"
#include "stm32f103.h"
#include <stdarg.h>
#include <string.h>
#include <sys/param.h>

#define BLOCK_BYTES_PER_LINE 32U
#define BLOCK_LINE_BYTES (sizeof "$SS B *CCCC\r\n" - 1 + 2 * BLOCK_BYTES_PER_LINE)
#define MAX_WAITING_BLOCK_BYTES (11 * BLOCK_BYTES_PER_LINE)
#define KEPT_FOR_LINES 128U
// Holds a game's opening block, and a few lines on either side of it.
#define BUFFER_BYTES (BLOCK_LINE_BYTES + MAX_WAITING_BLOCK_BYTES + KEPT_FOR_LINES)
// Room comes free only when the UART has finished what it was given.
#define MAX_BYTES_IN_FLIGHT 128U
#define MAX_TEXT_BYTES 160U
#define BODY_OFFSET (sizeof "$SS " - 1)
#define TEXT_OFFSET (sizeof "$SS K " - 1)

SURVIVES_RESTART bool log_is_on;
volatile int32_t log_unpumped_ms;

// The bytes in flight come first, then those that wait.
static char buffer[BUFFER_BYTES];
static uint32_t in_flight, used;
// Up to here the buffer holds no half of a line, or of what the cart sends in a step.
static uint32_t finished;

// A block waits as bytes, which take half the room of its lines. Each line is spelled out in its
// turn, in a gap that lies before them at `block_at`.
static uint32_t block_at, block_left;

static uint8_t line_number, block_line_number;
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
      put_body((const char *)argument, arguments);
    else
      put_list(kind, (const uint8_t *)argument, va_arg(arguments, uint32_t));
  }
}

static void begin_line(uint8_t number) {
  log_put_byte('$');
  put_hex(number, 2);
  log_put_byte(' ');
}

// The check is CRC-16/XMODEM, a byte at a time: the shifts are the terms of x^16 + x^12 + x^5 + 1.
static void end_line(uint32_t start) {
  uint16_t crc = 0;
  for (uint32_t at = start + 1; at < used && at < BUFFER_BYTES; at++) {
    uint32_t top = crc >> 8 ^ (uint8_t)buffer[at];
    top ^= top >> 4;
    crc = (uint16_t)(crc << 8 ^ top << 12 ^ top << 5 ^ top);
  }
  log_put_byte('*');
  put_hex(crc, 4);
  put_string("\r\n");
}

// Until an L line has found room, no other line may follow those that were dropped.
void log_line(const char *format, ...) {
  uint32_t start = used;
  begin_line(line_number);
  va_list arguments;
  va_start(arguments, format);
  put_body(format, arguments);
  va_end(arguments);
  bool owns_up = *format == 'L';
  const uint32_t text = start + TEXT_OFFSET;
  if (!owns_up)
    probe_log_write(*format, buffer + text,
                    used <= BUFFER_BYTES ? used - text : PROBE_LOG_UNFINISHED);
  end_line(start);

  if (!log_is_on) {
    used = start;
    lines_dropped = 0;
  } else if (used <= BUFFER_BYTES && (owns_up || lines_dropped == 0)) {
    line_number++;
    lines_dropped = 0;
    finished = used;
  } else {
    used = start;
    line_number += !owns_up;
    lines_dropped += !owns_up;
  }
}

// Of a block that is too large to wait, the first lines go ahead.
void log_block(const uint8_t *bytes, uint32_t count) {
  for (uint32_t part; log_is_on && count > 0; bytes += part, count -= part) {
    part = (count - 1) % MAX_WAITING_BLOCK_BYTES + 1;
    while (block_left > 0 || used + BLOCK_LINE_BYTES + part > BUFFER_BYTES - KEPT_FOR_LINES / 2)
      log_pump();
    block_at = used;
    block_left = part;
    used += BLOCK_LINE_BYTES;
    memmove(buffer + used, bytes, part);
    used += part;
    block_line_number = line_number;
    line_number += (uint8_t)((part + BLOCK_BYTES_PER_LINE - 1) / BLOCK_BYTES_PER_LINE);
  }
}

// The gap must be at the front. Gives the line's length.
static uint32_t spell_block_line(void) {
  char *const bytes = buffer + BLOCK_LINE_BYTES;
  const uint32_t count = MIN(block_left, BLOCK_BYTES_PER_LINE), left = used - count;
  used = 0;
  begin_line(block_line_number++);
  put_string("B ");
  put_list('b', (const uint8_t *)bytes, count);
  end_line(0);
  const uint32_t length = used;
  used = left;
  memmove(bytes, bytes + count, left - BLOCK_LINE_BYTES);
  block_left -= count;
  return length;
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

static void send_next(void) {
  used -= in_flight;
  memmove(buffer, buffer + in_flight, used);
  if (lines_dropped > 0)
    log_line("L %u", lines_dropped);
  block_at -= in_flight;
  uint32_t length = in_flight = MIN(block_left > 0 ? block_at : used, MAX_BYTES_IN_FLIGHT);
  if (block_left > 0 && block_at == 0) {
    length = spell_block_line();
    in_flight = block_left > 0 ? 0 : BLOCK_LINE_BYTES;
  }
  if (length > 0)
    uart_send(buffer, length);
}

void log_pump(void) {
  // From here on log_send_finished stays away.
  log_unpumped_ms = 0;
  __DMB();
  if (used > 0 && !uart_is_sending())
    send_next();
  finished = used;
}

bool log_send_finished(void) {
  if (block_left > 0 || finished == in_flight)
    return false;
  uart_send(buffer + in_flight, finished - in_flight);
  in_flight = finished;
  return true;
}

void log_flush(void) {
  while (used > 0)
    log_pump();
}

void log_discard(void) {
  used = finished = in_flight = block_left = 0;
}
