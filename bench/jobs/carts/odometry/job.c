#include "../job.h"

#define WHEEL_BASE 0.32F
#define METRES_A_TICK 0.0004F

static float x = 0, y = 0, cosine = 1, sine = 0;

static void advance(int left_ticks, int right_ticks) {
  const float left = (float)left_ticks * METRES_A_TICK;
  const float right = (float)right_ticks * METRES_A_TICK;
  const float distance = (left + right) * 0.5F;
  const float turn = (right - left) / WHEEL_BASE;
  x += distance * cosine;
  y += distance * sine;
  cosine -= turn * sine;
  sine += turn * cosine;
}

void set_up(void) {}

void step(void) {
  for (int i = 0; i < 50; i++)
    advance(20 + (i & 7), 31 - (i & 3));
  result += (int32_t)(x * 10000) + (int32_t)(y * 10000);
}
