#include "machine.h"

#include <math.h>
#include <string.h>

#define LONGEST_IDLE_LOOP 160 // instructions
#define VISITS_PER_PROBE 4
#define XPSR_IF_THEN 0x0600FC00U
#define NEVER_REACHED 0xFFFFFFFEU
#define UNDEFINED_INSTRUCTION 1 // QEMU's number for it

_Thread_local Machine *machine_running;

static uint32_t read_register(const Machine *machine, int id) {
  uint32_t value = 0;
  uc_reg_read(machine->engine, id, &value);
  return value;
}

int machine_register_id(int number) {
  static const int named[] = {UC_ARM_REG_SP, UC_ARM_REG_LR, UC_ARM_REG_PC, UC_ARM_REG_XPSR,
                              UC_ARM_REG_PRIMASK};
  return number <= 12 ? UC_ARM_REG_R0 + number : named[number - 13];
}

uint32_t machine_register(const Machine *machine, int number) {
  return read_register(machine, machine_register_id(number));
}

// Unicorn cannot stop there.
static bool is_in_it_block(const Machine *machine) {
  return read_register(machine, UC_ARM_REG_XPSR) & XPSR_IF_THEN;
}

void machine_stop(Machine *machine, Stop reason, uint32_t detail) {
  machine->stop = reason;
  machine->detail = detail;
  uc_emu_stop(machine->engine);
}

// Gives nothing if the block must be translated again before it runs.
static const Block *decode(Machine *machine, uint32_t address, uint32_t bytes) {
  Block *block = &machine->blocks[(address / 2 + (address >> 15)) % KNOWN_BLOCKS];
  if (block->address == address && block->bytes == bytes)
    return block;
  uint16_t code[bytes / 2 + 1];
  code[bytes / 2] = 0;
  uc_mem_read(machine->engine, address, code, bytes);
  *block = (Block){.address = address, .bytes = (uint16_t)bytes};
  thumb_measure(block, code);
  if (machine->shared->checks_alignment && alignment_guard(machine, block, code)) {
    uc_ctl_remove_cache(machine->engine, (uint64_t)address, (uint64_t)address + bytes);
    if (!is_in_it_block(machine))
      return NULL;
  }
  return block;
}

static double clock_of(const Shared *shared) {
  return shared->is_timed_in_cycles ? shared->cycles : shared->instructions;
}

// Every register but the program counter.
static uint32_t loop_register(const Machine *machine, int index) {
  return machine_register(machine, index < 15 ? index : index + 1);
}

static bool same_registers(const Machine *machine) {
  for (int i = 0; i < LOOP_REGISTERS; i++)
    if (loop_register(machine, i) != machine->probe.registers[i])
      return false;
  return true;
}

// A loop that comes back to the same registers and RAM, having changed no device, must repeat
// until a device answers differently. Skipping whole turns of it changes nothing but the wait.
static void skip_idle_loop(Machine *machine, uint32_t address) {
  Shared *shared = machine->shared;
  LoopProbe *probe = &machine->probe;
  const double now = shared->instructions;
  if (now >= probe->expires_at) {
    probe->address = address;
    probe->expires_at = now + LONGEST_IDLE_LOOP;
    probe->tries_left = VISITS_PER_PROBE;
    probe->has_ram = false;
    for (int i = 0; i < LOOP_REGISTERS; i++)
      probe->registers[i] = loop_register(machine, i);
    return;
  }
  if (address != probe->address || probe->tries_left-- <= 0 || !same_registers(machine))
    return;
  if (probe->has_ram && memcmp(probe->ram, machine->idle_ram, machine->idle_ram_bytes) == 0) {
    const double instructions = now - probe->instructions, cycles = shared->cycles - probe->cycles;
    const double left = fmin(shared->deadline, shared->steady_until) - clock_of(shared);
    // The last turn really runs, so a loop that feeds the watchdog is seen to do so.
    const double turns = floor(left / (shared->is_timed_in_cycles ? cycles : instructions)) - 1;
    if (turns > 0) {
      shared->instructions += turns * instructions;
      shared->skipped += turns * instructions;
      shared->cycles += turns * cycles;
    }
    shared->is_waiting = isinf(shared->steady_until) != 0;
    probe->tries_left = 0;
    return;
  }
  memcpy(probe->ram, machine->idle_ram, machine->idle_ram_bytes);
  probe->has_ram = true;
  probe->instructions = now;
  probe->cycles = shared->cycles;
  probe->expires_at = now + LONGEST_IDLE_LOOP;
  shared->steady_until = INFINITY;
}

void machine_notice_polling(Machine *machine, Access access, uint32_t address) {
  LoopProbe *probe = &machine->probe;
  probe->accesses = probe->device == address ? probe->accesses + 1 : 1;
  probe->device = address;
  if (access == READ && probe->accesses == 2)
    probe->expires_at = 0;
}

static Stop reason_to_stop(const Machine *machine, uint32_t address) {
  const Shared *shared = machine->shared;
  const bool due = clock_of(shared) >= shared->deadline ||
                   (shared->stop_when_unmasked && !read_register(machine, UC_ARM_REG_PRIMASK));
  if (due && !is_in_it_block(machine))
    return DEADLINE;
  for (int i = 0; i < shared->breakpoint_count; i++)
    if (shared->breakpoints[i] == address && shared->passed_breakpoint != address)
      return BREAKPOINT;
  return HALTED;
}

static void end_block(Machine *machine) {
  const Block *block = &machine->running;
  for (int i = 0; block->bytes && i < machine->profile_count; i++) {
    const Profile *profile = &machine->profiles[i];
    const uint32_t offset = block->address - profile->start;
    const double cycles = machine->shared->cycles - machine->running_since;
    if (offset < profile->bytes)
      profile->counts[offset / 2] += profile->is_in_cycles ? cycles : block->instructions;
  }
  machine->running = (Block){.may_move_sp = true};
}

static void charge_branch_to(Machine *machine, uint32_t target) {
  const Block *block = &machine->running;
  Shared *shared = machine->shared;
  if (block->always_branches || (block->refill_cycles && target != block->address + block->bytes))
    shared->cycles +=
        block->refill_cycles + (region_holds(&machine->flash, target, 1) ? shared->wait_states : 0);
}

static void on_block(uc_engine *engine, uint64_t start, uint32_t bytes, void *context) {
  (void)engine;
  Machine *machine = context;
  Shared *shared = machine->shared;
  const uint32_t address = (uint32_t)start;
  const bool may_have_moved_sp = machine->running.may_move_sp;
  charge_branch_to(machine, address);
  end_block(machine);
  shared->block = address;
  if (address + bytes > machine->ram_code_end && region_holds(&machine->ram, address, 1))
    machine->ram_code_end = address + bytes;
  if (address - machine->watch_start < machine->watch_bytes)
    machine->on_access(machine, TOUCH, address, 0, 0);

  const Stop reason = reason_to_stop(machine, address);
  if (reason != HALTED) {
    machine_stop(machine, reason, address);
    return;
  }
  const Block *block = decode(machine, address, bytes);
  if (!block) {
    machine_stop(machine, RETRANSLATE, address);
    return;
  }
  if (shared->passed_breakpoint == address)
    shared->passed_breakpoint = -1;

  if (may_have_moved_sp || block->pushed_bytes) {
    const uint32_t sp = read_register(machine, UC_ARM_REG_SP) - block->pushed_bytes;
    shared->lowest_sp = fmin(shared->lowest_sp, sp);
    if (sp < shared->stack_limit) {
      machine_stop(machine, STACK_OVERFLOW, sp);
      return;
    }
  }
  if (machine->idle_ram)
    skip_idle_loop(machine, address);
  machine->running = *block;
  machine->running_since = shared->cycles;
  shared->instructions += block->instructions;
  shared->cycles += block->cycles;
}

static void on_exception(uc_engine *engine, uint32_t number, void *machine) {
  (void)engine;
  machine_stop(machine, EXCEPTION, number);
}

static bool on_refused_access(uc_engine *engine, uc_mem_type type, uint64_t address, int size,
                              int64_t value, void *context) {
  (void)engine;
  Machine *machine = context;
  if (type != UC_MEM_WRITE_PROT) {
    machine_stop(machine, BAD_ACCESS, (uint32_t)address);
    return false;
  }
  machine->on_access(machine, WRITE, (uint32_t)address, (uint32_t)size, (uint32_t)value);
  return true;
}

void machine_read_flash(Machine *machine, uint32_t address) {
  machine->shared->cycles += machine->shared->wait_states;
  if (address - machine->watch_start < machine->watch_bytes)
    machine->on_access(machine, TOUCH, address, 0, 0);
}

static void on_flash_read(uc_engine *engine, uc_mem_type type, uint64_t address, int size,
                          int64_t value, void *machine) {
  (void)engine, (void)type, (void)size, (void)value;
  machine_read_flash(machine, (uint32_t)address);
}

uc_err machine_map(Machine *machine, Region region, bool is_ram) {
  const uint32_t access = is_ram ? UC_PROT_ALL : UC_PROT_READ | UC_PROT_EXEC;
  const uc_err error =
      uc_mem_map_ptr(machine->engine, region.start, region.size, access, region.bytes);
  Region *first = is_ram ? &machine->ram : &machine->flash;
  if (error || first->size)
    return error;
  *first = region;
  uc_hook hook;
  return is_ram ? UC_ERR_OK
                : uc_hook_add(machine->engine, &hook, UC_HOOK_MEM_READ, on_flash_read, machine,
                              region.start, (uint64_t)region.start + region.size - 1);
}

uc_err machine_open(Machine *machine) {
  uc_hook hook;
  // UC_MODE_MCLASS would force a Cortex-M33, which accepts instructions that the M3 lacks.
  uc_err error = uc_open(UC_ARCH_ARM, UC_MODE_THUMB, &machine->engine);
  if (!error)
    error = uc_ctl_set_cpu_model(machine->engine, UC_CPU_ARM_CORTEX_M3);
  if (!error)
    error = uc_hook_add(machine->engine, &hook, UC_HOOK_BLOCK, on_block, machine, 1, 0);
  if (!error)
    error = uc_hook_add(machine->engine, &hook, UC_HOOK_INTR, on_exception, machine, 1, 0);
  if (!error)
    error =
        uc_hook_add(machine->engine, &hook, UC_HOOK_MEM_INVALID, on_refused_access, machine, 1, 0);
  return error;
}

uc_err machine_forget_code(Machine *machine, uint32_t start, uint32_t bytes) {
  for (Block *block = machine->blocks; block < machine->blocks + KNOWN_BLOCKS; block++)
    if (block->address - start < bytes || start - block->address < block->bytes)
      block->bytes = 0;
  return uc_ctl_remove_cache(machine->engine, (uint64_t)start, (uint64_t)start + bytes);
}

static uc_err run_to_a_stop(Machine *machine) {
  machine_running = machine;
  machine->stop = HALTED;
  const uint32_t thumb_pc = read_register(machine, UC_ARM_REG_PC) | 1;
  const uc_err error = uc_emu_start(machine->engine, thumb_pc, NEVER_REACHED, 0, 0);
  end_block(machine);
  if (error == UC_ERR_INSN_INVALID) {
    machine->stop = EXCEPTION;
    machine->detail = UNDEFINED_INSTRUCTION;
  } else if (machine->stop == DEADLINE || machine->stop == BREAKPOINT ||
             machine->stop == RETRANSLATE) {
    // Blocks that are chained together do not keep the program counter up to date.
    const uint32_t next = machine->detail | 1;
    uc_reg_write(machine->engine, UC_ARM_REG_PC, &next);
  }
  return machine->stop == HALTED ? error : UC_ERR_OK;
}

uc_err machine_run(Machine *machine) {
  Machine *outer = machine_running; // a device may run another machine
  machine->probe.expires_at = 0;
  machine->probe.accesses = 0;
  machine->shared->is_waiting = false;
  end_block(machine);
  uc_err error;
  do
    error = run_to_a_stop(machine);
  while (machine->stop == RETRANSLATE);
  machine_running = outer;
  return error;
}
