// The cart translated to C by wasm2c, with the least of a runtime that it needs.
#include "cart.h"
#include "harness.h"
#include "translated.h"

static Z_cart_instance_t instance;
static uint8_t memory[MEMORY_BYTES];
uint32_t wasm_rt_call_stack_depth;

// Defines the exports of cart.h, and the imports by wasm2c's names.
#include "wasm2c_glue.h"

void wasm_rt_trap(wasm_rt_trap_t trap) {
  (void)trap;
  cart_trapped("a trap in wasm2c's code");
}

void wasm_rt_allocate_memory(wasm_rt_memory_t *allocated, uint32_t pages, uint32_t max_pages) {
  *allocated = (wasm_rt_memory_t){memory, pages, max_pages, sizeof memory};
}

void cart_instantiate(void) {
  Z_cart_instantiate(&instance, NULL);
}

uint8_t *engine_memory(void) {
  return memory;
}
