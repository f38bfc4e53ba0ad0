#include "../job.h"

#define COUNT 40

static int values[COUNT];
static int seed = 1;

static void sort(int *list, int length) {
  for (int i = 1; i < length; i++) {
    const int value = list[i];
    int j = i - 1;
    while (j >= 0 && list[j] > value) {
      list[j + 1] = list[j];
      j--;
    }
    list[j + 1] = value;
  }
}

void set_up(void) {}

void step(void) {
  for (int i = 0; i < COUNT; i++) {
    seed = (seed * 75 + 74) & 0xffff;
    values[i] = seed;
  }
  sort(values, COUNT);
  for (int i = 0; i < COUNT; i++)
    result += values[i] * i;
}
