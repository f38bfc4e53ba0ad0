// wasm3 as shipped, used as its own examples use it: it parses and compiles the cart on the chip.
#include "cart.h"
#include "harness.h"
#include "m3_env.h"

enum { STACK_BYTES = 4096 };

static IM3Runtime runtime;

static void check(M3Result error) {
  if (error) {
    cart_trapped(error);
  }
}

// Defines `wasm`, the exports of cart.h, link_imports() and find_exports().
#include "stock_glue.h"

void cart_instantiate(void) {
  const IM3Environment environment = m3_NewEnvironment();
  runtime = m3_NewRuntime(environment, STACK_BYTES, NULL);
  runtime->memoryLimit = MEMORY_BYTES;
  IM3Module module = NULL;
  check(m3_ParseModule(environment, &module, wasm, sizeof wasm));
  check(m3_LoadModule(runtime, module));
  link_imports(module);
  // All at once, so that compiling does not count against the game.
  check(m3_CompileModule(module));
  find_exports();
}

uint8_t *engine_memory(void) {
  uint32_t bytes;
  return m3_GetMemory(runtime, &bytes, 0);
}
