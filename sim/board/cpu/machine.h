// A Cortex-M3 under Unicorn: the work that is done for every block of instructions, and so
// cannot afford a call into JavaScript.
#pragma once

#include "thumb.h"

#include <stdbool.h>
#include <stdint.h>
#include <unicorn/unicorn.h>

#define MAX_BREAKPOINTS 8
#define MAX_PROFILES 8
#define KNOWN_BLOCKS 0x8000
#define LOOP_REGISTERS 17

// Shared with cpu.ts as a Float64Array; its `Slot` names the same fields in the same order.
typedef struct {
  double instructions;
  double skipped; // those of the instructions that were idle turns of a loop
  double cycles;
  double is_timed_in_cycles; // the next two are counts of cycles, and not of instructions
  double deadline;           // stop at the first block that begins at or after this count
  double steady_until; // devices lower this to the count at which what they answered may change
  double is_waiting;   // this run came to a loop that only an interrupt can end
  double stop_when_unmasked;
  double block; // where the latest block began
  double lowest_sp;
  double stack_limit;
  double wait_states;
  double checks_alignment;
  double passed_breakpoint;
  double breakpoint_count;
  double breakpoints[MAX_BREAKPOINTS];
} Shared;

// cpu.ts has the same lists, but for RETRANSLATE, which never ends a run.
typedef enum {
  HALTED,
  DEADLINE,
  BREAKPOINT,
  STACK_OVERFLOW,
  EXCEPTION,
  BAD_ACCESS,
  UNALIGNED,
  RETRANSLATE
} Stop;
typedef enum { READ, WRITE, TOUCH } Access;

typedef struct {
  uint32_t start, size;
  uint8_t *bytes;
} Region;

static inline bool region_holds(const Region *region, uint32_t address, uint32_t size) {
  return (uint64_t)(address - region->start) + size <= region->size;
}

// What each block has spent, by the half-word at which it begins.
typedef struct {
  double *counts;
  uint32_t start, bytes;
  bool is_in_cycles;
} Profile;

// The state at one visit to a block, to compare with the next visit.
typedef struct {
  uint32_t address;
  double instructions, cycles, expires_at;
  int tries_left;
  bool has_ram;
  uint32_t registers[LOOP_REGISTERS];
  uint8_t *ram;
  uint32_t device, accesses; // the latest register to be used, and how many times in a row
} LoopProbe;

typedef struct Guard Guard;
typedef struct Machine Machine;
struct Machine {
  uc_engine *engine;
  Shared *shared;
  uint32_t (*on_access)(Machine *, Access, uint32_t address, uint32_t size, uint32_t value);
  void *host;

  Region flash, ram;     // the first of each kind to be mapped
  uint32_t ram_code_end; // no code has run in RAM from here on
  uint8_t *idle_ram;     // set only if idle loops are to be skipped
  size_t idle_ram_bytes;
  Profile profiles[MAX_PROFILES];
  int profile_count;
  uint32_t watch_start, watch_bytes; // each fetch or read in it is reported as TOUCH

  Stop stop;
  uint32_t detail;      // the exception's number, or the address of the bad access
  Block running;        // no bytes, if this run has yet to begin one
  double running_since; // in cycles
  Guard *guards;
  LoopProbe probe;
  Block blocks[KNOWN_BLOCKS];
};

// The one that this thread is running.
extern _Thread_local Machine *machine_running;

uc_err machine_open(Machine *machine);
uc_err machine_map(Machine *machine, Region region, bool is_ram);
// Takes the wait states of a load.
void machine_read_flash(Machine *machine, uint32_t address);
// A register that is read twice running may be polled, so the search for an idle loop begins anew.
void machine_notice_polling(Machine *machine, Access access, uint32_t address);
uc_err machine_forget_code(Machine *machine, uint32_t start, uint32_t bytes);
uc_err machine_run(Machine *machine);
void machine_stop(Machine *machine, Stop reason, uint32_t detail);
// r0 to r15, then xPSR and PRIMASK, as `Register` in cpu.ts.
int machine_register_id(int number);
uint32_t machine_register(const Machine *machine, int number);

// Gives true if the block has to be translated again, for its new hooks to be called.
bool alignment_guard(Machine *machine, const Block *block, const uint16_t *code);
void alignment_free(Machine *machine);
