// A Cortex-M3 under Unicorn: the work that is done for every block of instructions, and so
// cannot afford a call into JavaScript.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <unicorn/unicorn.h>

#define MAX_BREAKPOINTS 8
#define KNOWN_BLOCKS 0x8000
#define LOOP_REGISTERS 17

// Shared with cpu.ts as a Float64Array; its `Slot` names the same fields in the same order.
typedef struct {
  double instructions;
  double skipped;      // those of the instructions that were idle turns of a loop
  double deadline;     // stop at the first block that begins at or after this count
  double steady_until; // devices lower this to the count at which what they answered may change
  double is_waiting;   // this run came to a loop that only an interrupt can end
  double stop_when_unmasked;
  double block; // where the latest block began
  double lowest_sp;
  double stack_limit;
  double passed_breakpoint;
  double breakpoint_count;
  double breakpoints[MAX_BREAKPOINTS];
} Shared;

// cpu.ts has the same lists.
typedef enum { HALTED, DEADLINE, BREAKPOINT, STACK_OVERFLOW, EXCEPTION, BAD_ACCESS } Stop;
typedef enum { READ, WRITE, TOUCH } Access;

typedef struct {
  uint32_t address;
  uint16_t bytes, instructions;
  uint32_t pushed_bytes;
} Block;

// The state at one visit to a block, to compare with the next visit.
typedef struct {
  uint32_t address;
  double taken_at, expires_at;
  int tries_left;
  bool has_ram;
  uint32_t registers[LOOP_REGISTERS];
  uint8_t *ram;
} LoopProbe;

typedef struct Machine Machine;
struct Machine {
  uc_engine *engine;
  Shared *shared;
  uint32_t (*on_access)(Machine *, Access, uint32_t address, uint32_t size, uint32_t value);
  void *host;

  uint8_t *ram; // set only if idle loops are to be skipped
  size_t ram_bytes;
  double *profile; // instructions run, by the half-word at which their block begins
  uint32_t profile_start, profile_bytes;
  uc_hook watch;
  uint32_t watch_start, watch_bytes;

  Stop stop;
  uint32_t detail; // the exception's number, or the address of the bad access
  LoopProbe probe;
  Block blocks[KNOWN_BLOCKS];
};

uc_err machine_open(Machine *machine);
// Reports each fetch or read in the range as TOUCH, until it is called with no bytes.
uc_err machine_watch(Machine *machine, uint32_t start, uint32_t bytes);
uc_err machine_forget_code(Machine *machine, uint32_t start, uint32_t bytes);
uc_err machine_run(Machine *machine);
