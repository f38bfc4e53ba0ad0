// A short line of text, built without printf. What does not fit is left out.
#pragma once

#include <stdint.h>

#define TEXT_CAPACITY 76U

typedef struct {
  uint32_t length;
  char chars[TEXT_CAPACITY + 1]; // always ends in a zero
} Text;

// The upper-case digit for the value's lowest four bits.
char text_hex_digit(uint32_t value);

void text_begin(Text *text, const char *string);
void text_add(Text *text, const char *string);
void text_add_decimal(Text *text, uint32_t value);
// Adds the value's lowest digits.
void text_add_hex(Text *text, uint32_t value, uint32_t digits);
