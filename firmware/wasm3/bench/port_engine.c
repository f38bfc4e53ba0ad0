// The port's executor, with the packed cart as data.
#include "cart.h"
#include "executor.h"
#include "harness.h"

// Defines `packed`, WORK_BYTES, IMPORT_CASES and the exports of cart.h.
#include "port_glue.h"

// From compiler/link/.
extern const int16_t operation_table[];

static _Alignas(4) uint8_t ram[WORK_BYTES + MEMORY_BYTES];

int32_t cart_import(uint32_t number, const int32_t *arguments) {
  (void)arguments;
  switch (number) {
    IMPORT_CASES
  default:
    return 0;
  }
}

void cart_instantiate(void) {
  executor_load(packed, operation_table, ram, MEMORY_BYTES);
}

uint8_t *engine_memory(void) {
  return ram + WORK_BYTES;
}
