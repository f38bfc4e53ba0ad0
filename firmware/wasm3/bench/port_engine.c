// The port needs nothing more than this to run in the benchmark.
#include "cart.h"
#include "harness.h"

uint8_t *engine_memory(void) {
  return cart_memory;
}
