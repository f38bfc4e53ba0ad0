#include "../job.h"

static int clamp(int value, int low, int high) {
  if (value < low)
    return low;
  if (value > high)
    return high;
  return value;
}

static int dead_band(int value, int width) {
  if (value > width)
    return value - width;
  if (value < -width)
    return value + width;
  return 0;
}

static int curve(int value) {
  return value * abs(value) / 64;
}

static int wheel(int forward, int turn) {
  return clamp(curve(dead_band(forward, 8)) + curve(dead_band(turn, 12)), -100, 100);
}

void set_up(void) {}

void step(void) {
  const int drift = result & 7;
  for (int y = -100; y <= 100; y += 20)
    for (int x = -100; x <= 100; x += 20)
      result += 3 * wheel(y + drift, x) + wheel(y, drift - x) + 1;
}
