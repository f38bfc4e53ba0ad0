// Lets the engines' harness call a job in C as it would a cart.
#include "cart.h"
#include "carts/job.h"
#include "harness.h"

int32_t result;

void cart_instantiate(void) {
  set_up();
}

int32_t cart_step(void) {
  step();
  return 0;
}

void cart_draw(void) {}

int32_t cart_score(void) {
  return result;
}

uint8_t *engine_memory(void) {
  return NULL;
}
