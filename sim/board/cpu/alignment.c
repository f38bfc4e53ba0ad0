// Unicorn lets LDRD, STRD, LDM and STM use any address, where the chip faults. A hook on every
// instruction would be slow, so each of these gets its own when it is first met.
#include "machine.h"

#include <stdlib.h>

struct Guard {
  Machine *machine;
  uint32_t address;
  int base;
  Guard *next;
};

static int base_at(const Machine *machine, uint32_t address) {
  uint16_t first = 0;
  uc_mem_read(machine->engine, address, &first, sizeof first);
  return thumb_base_to_align(first);
}

static void on_guarded(uc_engine *engine, uint64_t address, uint32_t bytes, void *context) {
  (void)engine, (void)bytes;
  const Guard *guard = context;
  const uint32_t base = machine_register(guard->machine, guard->base);
  // Other code may have taken the instruction's place.
  if (base % 4 && base_at(guard->machine, (uint32_t)address) == guard->base)
    machine_stop(guard->machine, UNALIGNED, base);
}

static bool add_guard(Machine *machine, uint32_t address, int base) {
  Guard *guard = machine->guards;
  while (guard && (guard->address != address || guard->base != base))
    guard = guard->next;
  if (guard || !(guard = malloc(sizeof *guard)))
    return false;
  *guard = (Guard){machine, address, base, machine->guards};
  machine->guards = guard;
  uc_hook hook;
  uc_hook_add(machine->engine, &hook, UC_HOOK_CODE, on_guarded, guard, address, address);
  return true;
}

bool alignment_guard(Machine *machine, const Block *block, const uint16_t *code) {
  bool is_changed = false;
  for (uint32_t at = 0; at < block->bytes / 2U; at += thumb_is_wide(code[at]) ? 2 : 1) {
    const int base = thumb_base_to_align(code[at]);
    if (base >= 0)
      is_changed |= add_guard(machine, block->address + 2 * at, base);
  }
  return is_changed;
}

void alignment_free(Machine *machine) {
  for (Guard *next; machine->guards; machine->guards = next) {
    next = machine->guards->next;
    free(machine->guards);
  }
}
