#include "../job.h"

static const int WEIGHTS[] = {1, 3, 5, 7, 7, 5, 3, 1};

typedef struct {
  int16_t readings[8];
  int next;
} Filter;

static Filter filter;

static void add(Filter *self, int reading) {
  self->readings[self->next] = (int16_t)reading;
  self->next = (self->next + 1) & 7;
}

static int smoothed(const Filter *self) {
  int sum = 0;
  for (int i = 0; i < 8; i++)
    sum += WEIGHTS[i] * self->readings[(self->next + i) & 7];
  return sum >> 5;
}

void set_up(void) {}

void step(void) {
  for (int time = 0; time < 60; time++) {
    add(&filter, ((time * 37 + result) & 1023) - 500);
    result += smoothed(&filter);
  }
}
