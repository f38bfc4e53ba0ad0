// Quicker versions of some of Unicorn's inner functions. The dynamic linker prefers them to the
// library's own; where it does not, or in a version without them, nothing changes but the speed.
#define _GNU_SOURCE
#include "machine.h"

#include <dlfcn.h>
#include <string.h>

// For every store, Unicorn 2.0 builds and frees a tree of page locks. They guard against other CPU
// threads, and a machine here has none.
void *page_collection_lock_arm(void) {
  return NULL;
}

void page_collection_unlock_arm(void) {}

// With a hook on reads, every load takes Unicorn's slow path, as every store always does. Those
// that only move bytes in flash or RAM are served here.

static const uint8_t *readable(uint32_t address, uint32_t size) {
  Machine *machine = machine_running;
  if (region_holds(&machine->ram, address, size))
    return machine->ram.bytes + (address - machine->ram.start);
  if (!region_holds(&machine->flash, address, size))
    return NULL;
  machine_read_flash(machine, address);
  return machine->flash.bytes + (address - machine->flash.start);
}

// Unicorn has to see a store into code that it has translated.
static uint8_t *writable(uint32_t address, uint32_t size) {
  const Machine *machine = machine_running;
  const bool is_data =
      address >= machine->ram_code_end && region_holds(&machine->ram, address, size);
  return is_data ? machine->ram.bytes + (address - machine->ram.start) : NULL;
}

#define LOAD(name, Type)                                                                           \
  uintptr_t name(void *cpu, uint32_t address, uint32_t kind, uintptr_t caller) {                   \
    static uintptr_t (*original)(void *, uint32_t, uint32_t, uintptr_t);                           \
    const uint8_t *bytes = readable(address, sizeof(Type));                                        \
    if (bytes) {                                                                                   \
      Type value;                                                                                  \
      memcpy(&value, bytes, sizeof value);                                                         \
      return value;                                                                                \
    }                                                                                              \
    if (!original)                                                                                 \
      original = dlsym(RTLD_NEXT, #name);                                                          \
    return original(cpu, address, kind, caller);                                                   \
  }

#define STORE(name, Type)                                                                          \
  void name(void *cpu, uint32_t address, Type value, uint32_t kind, uintptr_t caller) {            \
    static void (*original)(void *, uint32_t, Type, uint32_t, uintptr_t);                          \
    uint8_t *bytes = writable(address, sizeof value);                                              \
    if (bytes) {                                                                                   \
      memcpy(bytes, &value, sizeof value);                                                         \
      return;                                                                                      \
    }                                                                                              \
    if (!original)                                                                                 \
      original = dlsym(RTLD_NEXT, #name);                                                          \
    original(cpu, address, value, kind, caller);                                                   \
  }

LOAD(helper_ret_ldub_mmu_arm, uint8_t)
LOAD(helper_le_lduw_mmu_arm, uint16_t)
LOAD(helper_le_ldul_mmu_arm, uint32_t)
STORE(helper_ret_stb_mmu_arm, uint8_t)
STORE(helper_le_stw_mmu_arm, uint16_t)
STORE(helper_le_stl_mmu_arm, uint32_t)
