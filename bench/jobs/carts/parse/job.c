#include "../job.h"

#include <string.h>

static const char *const LINES[] = {"speed 120 -45 300 7", "gains 35 1200 2", "battery 11874",
                                    "pose -310 2048 90"};

static int sum_of_numbers(const char *line) {
  int sum = 0, value = 0, sign = 1;
  for (int i = 0; line[i]; i++) {
    const int code = line[i];
    if (code >= '0' && code <= '9') {
      value = value * 10 + code - '0';
    } else if (code == '-') {
      sign = -1;
    } else {
      sum += sign * value;
      value = 0;
      sign = 1;
    }
  }
  return sum + sign * value;
}

void set_up(void) {}

void step(void) {
  for (int i = 0; i < 24; i++) {
    const char *line = LINES[(i + result) & 3];
    if (strncmp(line, "battery", 7) != 0)
      result += sum_of_numbers(line);
    result++;
  }
}
