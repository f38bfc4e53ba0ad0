// The C library's routines that the firmware uses. Newlib's take 650 bytes.
#include "stm32f103.h"
#include <string.h>

// The compiler also calls these by itself, after it has dropped whatever seemed unused.
#define KEPT __attribute__((used))

KEPT void *memset(void *to, int value, size_t count) {
  while (count > 0)
    ((uint8_t *)to)[--count] = (uint8_t)value;
  return to;
}

KEPT void *memmove(void *to, const void *from, size_t count) {
  uint8_t *out = to;
  const uint8_t *in = from;
  if ((size_t)(out - in) < count) {
    while (count-- > 0)
      out[count] = in[count];
    return to;
  }
  // Carts copy their arrays with it, so the usual direction goes by words.
  for (; count >= 4; count -= 4, out += 4, in += 4)
    __UNALIGNED_UINT32_WRITE(out, __UNALIGNED_UINT32_READ(in));
  while (count-- > 0)
    *out++ = *in++;
  return to;
}

KEPT void *memcpy(void *to, const void *from, size_t count) __attribute__((alias("memmove")));

int memcmp(const void *left, const void *right, size_t count) {
  int difference = 0;
  for (size_t at = 0; at < count && difference == 0; at++)
    difference = ((const uint8_t *)left)[at] - ((const uint8_t *)right)[at];
  return difference;
}
