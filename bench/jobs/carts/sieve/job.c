#include "../job.h"

#include <string.h>

#define COUNT 600

static uint8_t is_crossed_out[COUNT];

void set_up(void) {}

void step(void) {
  memset(is_crossed_out, 0, COUNT);
  for (int n = 2; n < COUNT; n++) {
    if (is_crossed_out[n])
      continue;
    result += n;
    for (int multiple = n * n; multiple < COUNT; multiple += n)
      is_crossed_out[multiple] = 1;
  }
}
