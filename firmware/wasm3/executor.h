// What a host sees of the executor, which runs any cart that compiler/ has packed against its
// catalogue of operations.
#pragma once

#include <stdint.h>

// Sets up `ram`, which is aligned to four bytes, and runs the cart's start function. The executor
// takes the packed cart's `workBytes` of it, and linear memory follows. `packed` must stay in
// place, aligned to two bytes. May be called again.
// `table` has an entry for each of the cart's opcodes. On the chip that is the distance from the
// table to the operation, and on the build machine its place in the catalogue.
void executor_load(const uint8_t *packed, const int16_t *table, uint8_t *ram,
                   uint32_t memory_bytes);

// Calls the export at an entry point of the packed cart. It reads as many arguments as it takes.
int32_t executor_call(uint32_t entry, const int32_t *arguments);

// Within an import or a trap: where the cart is (depth 0), and then each call that led there, as
// addresses in the packed cart. Gives 0 beyond the last, and while no export is running.
uint32_t executor_trace(uint32_t depth);

// The host defines these two. An import's number is its place in the list that the cart was packed
// with, and it must not call an export.
int32_t cart_import(uint32_t number, const int32_t *arguments);
_Noreturn void cart_trapped(const char *cause);
