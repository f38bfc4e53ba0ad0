#include "text.h"

char text_hex_digit(uint32_t value) {
  return "0123456789ABCDEF"[value & 0xF];
}

static void add_char(Text *text, char character) {
  if (text->length == TEXT_CAPACITY)
    return;
  text->chars[text->length++] = character;
  text->chars[text->length] = '\0';
}

void text_begin(Text *text, const char *string) {
  text->length = 0;
  text->chars[0] = '\0';
  text_add(text, string);
}

void text_add(Text *text, const char *string) {
  while (*string != '\0')
    add_char(text, *string++);
}

void text_add_decimal(Text *text, uint32_t value) {
  if (value >= 10)
    text_add_decimal(text, value / 10);
  add_char(text, text_hex_digit(value % 10));
}

void text_add_hex(Text *text, uint32_t value, uint32_t digits) {
  while (digits-- > 0)
    add_char(text, text_hex_digit(value >> (4 * digits)));
}
