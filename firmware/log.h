// What the board sends: numbered, checksummed lines, and between them the cart's own bytes. Writing
// never waits: a line that finds no room is dropped, and the log says so as soon as it can.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// While it is false, lines are formatted but not sent. A probe that listens gets them either way.
// It outlives a restart, for the messages about a crash.
extern bool log_is_on;

// In a line's body, these stand for the arguments:
//   %u        a number in decimal
//   %1 to %8  a number in hexadecimal, with at least that many digits
//   %s        a C string. If it is the last, it may hold any of these in its turn
//   %b        a pointer and a count: bytes in hexadecimal
//   %w        a pointer and a count: UTF-16, with what a line cannot hold as \XXXX
//   %a        a pointer and a count: half-words in hexadecimal, each after a space
void log_line(const char *format, ...);

// Logs a block as B lines. They are never dropped, so this alone waits if there is no room.
void log_block(const uint8_t *bytes, uint32_t count);

// The body of the first line since log_flush, even if the log is off. It ends in `*`.
const char *log_first_body(void);

// False if there is too little room for the cart's bytes; the rest is kept for lines.
bool log_takes_bytes(void);
void log_put_byte(char byte);

// True while so much waits that whatever can be put off should be.
bool log_is_busy(void);

// Keeps the UART fed. Call it often.
void log_pump(void);

// log_pump sets it to 0. Whoever watches for a stall counts it up.
extern volatile int32_t log_unpumped_ms;

// For an interrupt that finds log_pump overdue, and the UART free: sends all the whole lines and
// steps' bytes that wait. False if there are none, or if a block is in their way.
bool log_send_finished(void);

// Waits until the UART has taken everything.
void log_flush(void);

// Forgets all that waits. The UART must not be sending any of it.
void log_discard(void);
