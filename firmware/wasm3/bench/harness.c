// The least that lets an engine run on a bare Cortex-M3. The emulator calls its functions directly,
// and has them return to bench_stop.
#include <stddef.h>
#include <string.h>

#include "cart.h"
#include "harness.h"

// Defines each import, which writes its number and arguments to DIGEST.
#include "imports.h"

extern char data_start[], data_end[], data_image[], heap_start[];

char *heap_end = heap_start;
const char *volatile trap_cause;

void bench_reset(void) {
  memcpy(data_start, data_image, (uintptr_t)data_end - (uintptr_t)data_start);
}

__attribute__((noipa)) _Noreturn void bench_stop(void) {
  for (;;) {
    __asm__ volatile("wfi");
  }
}

void cart_trapped(const char *cause) {
  trap_cause = cause;
  bench_stop();
}

// For newlib's malloc, which only wasm3 as shipped uses.
__attribute__((used)) void *_sbrk(ptrdiff_t bytes) {
  heap_end += bytes;
  return heap_end - bytes;
}
