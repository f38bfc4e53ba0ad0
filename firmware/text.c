#include "text.h"

static void add_char(Text *text, uint32_t code) {
  if (text->length == TEXT_CAPACITY)
    return;
  text->chars[text->length++] = (char)code;
  text->chars[text->length] = '\0';
}

void text_begin(Text *text, const char *string) {
  text->length = 0;
  text->chars[0] = '\0';
  text_add(text, string);
}

void text_add(Text *text, const char *string) {
  while (*string != '\0')
    add_char(text, (uint8_t)*string++);
}

void text_add_decimal(Text *text, uint32_t value) {
  if (value >= 10)
    text_add_decimal(text, value / 10);
  add_char(text, '0' + value % 10);
}

void text_add_hex(Text *text, uint32_t value, uint32_t digits) {
  while (digits-- > 0) {
    uint32_t digit = value >> (4 * digits) & 0xF;
    add_char(text, digit < 10 ? '0' + digit : 'A' + digit - 10);
  }
}
