#include "../job.h"

typedef struct {
  int x, y;
} Vector;

static Vector *new_vector(int x, int y) {
  Vector *vector = malloc(sizeof *vector);
  if (!vector)
    __builtin_trap();
  *vector = (Vector){x, y};
  return vector;
}

static Vector *plus(const Vector *self, const Vector *other) {
  return new_vector(self->x + other->x, self->y + other->y);
}

void set_up(void) {}

void step(void) {
  Vector *position = new_vector(result & 15, 0);
  for (int i = 0; i < 300; i++) {
    Vector *move = new_vector(i & 3, i - 100);
    Vector *sum = plus(position, move);
    free(move);
    free(position);
    position = sum;
  }
  result += position->x + position->y;
  free(position);
}
