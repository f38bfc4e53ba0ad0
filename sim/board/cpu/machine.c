#include "machine.h"

#include <math.h>
#include <string.h>

#define LONGEST_IDLE_LOOP 160 // instructions
#define VISITS_PER_PROBE 4
#define XPSR_IF_THEN 0x0600FC00U
#define NEVER_REACHED 0xFFFFFFFEU
#define UNDEFINED_INSTRUCTION 1 // QEMU's number for it

static uint32_t read_register(const Machine *machine, int id) {
  uint32_t value = 0;
  uc_reg_read(machine->engine, id, &value);
  return value;
}

static void stop(Machine *machine, Stop reason, uint32_t detail) {
  machine->stop = reason;
  machine->detail = detail;
  uc_emu_stop(machine->engine);
}

// A leaf function can push and pop within one block, where no hook sees its stack pointer.
static uint32_t bytes_pushed(uint32_t first, uint32_t second) {
  if ((first & 0xFE00) == 0xB400) // push
    return 4 * (uint32_t)__builtin_popcount(first & 0x1FF);
  if (first == 0xE92D) // push.w
    return 4 * (uint32_t)__builtin_popcount(second);
  if ((first & 0xFF80) == 0xB080) // sub sp, #n
    return 4 * (first & 0x7F);
  return 0;
}

static const Block *decode(Machine *machine, uint32_t address, uint32_t bytes) {
  Block *block = &machine->blocks[(address / 2 + (address >> 15)) % KNOWN_BLOCKS];
  if (block->address == address && block->bytes == bytes)
    return block;
  *block = (Block){.address = address, .bytes = (uint16_t)bytes};
  for (uint32_t offset = 0; offset < bytes; block->instructions++) {
    uint16_t code[2] = {0};
    uc_mem_read(machine->engine, address + offset, code, bytes - offset < 4 ? 2 : 4);
    block->pushed_bytes += bytes_pushed(code[0], code[1]);
    offset += code[0] >= 0xE800 ? 4 : 2;
  }
  return block;
}

static int loop_register(int index) {
  static const int last[] = {UC_ARM_REG_SP, UC_ARM_REG_LR, UC_ARM_REG_XPSR, UC_ARM_REG_PRIMASK};
  return index <= 12 ? UC_ARM_REG_R0 + index : last[index - 13];
}

static bool same_registers(const Machine *machine) {
  for (int i = 0; i < LOOP_REGISTERS; i++)
    if (read_register(machine, loop_register(i)) != machine->probe.registers[i])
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
      probe->registers[i] = read_register(machine, loop_register(i));
    return;
  }
  if (address != probe->address || probe->tries_left-- <= 0 || !same_registers(machine))
    return;
  if (probe->has_ram && memcmp(probe->ram, machine->ram, machine->ram_bytes) == 0) {
    const double turn = now - probe->taken_at;
    // The last turn really runs, so a loop that feeds the watchdog is seen to do so.
    const double turns = floor((fmin(shared->deadline, shared->steady_until) - now) / turn) - 1;
    if (turns > 0) {
      shared->instructions += turns * turn;
      shared->skipped += turns * turn;
    }
    shared->is_waiting = isinf(shared->steady_until) != 0;
    probe->tries_left = 0;
    return;
  }
  memcpy(probe->ram, machine->ram, machine->ram_bytes);
  probe->has_ram = true;
  probe->taken_at = now;
  probe->expires_at = now + LONGEST_IDLE_LOOP;
  shared->steady_until = INFINITY;
}

static Stop reason_to_stop(const Machine *machine, uint32_t address) {
  const Shared *shared = machine->shared;
  const bool due = shared->instructions >= shared->deadline ||
                   (shared->stop_when_unmasked && !read_register(machine, UC_ARM_REG_PRIMASK));
  // Unicorn cannot stop inside an IT block.
  if (due && !(read_register(machine, UC_ARM_REG_XPSR) & XPSR_IF_THEN))
    return DEADLINE;
  for (int i = 0; i < shared->breakpoint_count; i++)
    if (shared->breakpoints[i] == address && shared->passed_breakpoint != address)
      return BREAKPOINT;
  return HALTED;
}

static void on_block(uc_engine *engine, uint64_t start, uint32_t bytes, void *context) {
  (void)engine;
  Machine *machine = context;
  Shared *shared = machine->shared;
  const uint32_t address = (uint32_t)start;
  shared->block = address;
  if (address - machine->watch_start < machine->watch_bytes)
    machine->on_access(machine, TOUCH, address, 0, 0);

  const Stop reason = reason_to_stop(machine, address);
  if (reason != HALTED) {
    stop(machine, reason, address);
    return;
  }
  if (shared->passed_breakpoint == address)
    shared->passed_breakpoint = -1;

  const Block *block = decode(machine, address, bytes);
  const uint32_t sp = read_register(machine, UC_ARM_REG_SP) - block->pushed_bytes;
  if (sp < shared->lowest_sp)
    shared->lowest_sp = sp;
  if (sp < shared->stack_limit) {
    stop(machine, STACK_OVERFLOW, sp);
    return;
  }
  if (machine->ram)
    skip_idle_loop(machine, address);
  shared->instructions += block->instructions;
  if (address - machine->profile_start < machine->profile_bytes)
    machine->profile[(address - machine->profile_start) / 2] += block->instructions;
}

static void on_exception(uc_engine *engine, uint32_t number, void *machine) {
  (void)engine;
  stop(machine, EXCEPTION, number);
}

static bool on_memory(uc_engine *engine, uc_mem_type type, uint64_t address, int size,
                      int64_t value, void *context) {
  (void)engine;
  Machine *machine = context;
  if (type != UC_MEM_READ && type != UC_MEM_WRITE_PROT) {
    stop(machine, BAD_ACCESS, (uint32_t)address);
    return false;
  }
  const Access access = type == UC_MEM_READ ? TOUCH : WRITE;
  machine->on_access(machine, access, (uint32_t)address, (uint32_t)size, (uint32_t)value);
  return true;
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
    error = uc_hook_add(machine->engine, &hook, UC_HOOK_MEM_INVALID, on_memory, machine, 1, 0);
  return error;
}

uc_err machine_watch(Machine *machine, uint32_t start, uint32_t bytes) {
  if (machine->watch_bytes)
    uc_hook_del(machine->engine, machine->watch);
  machine->watch_start = start;
  machine->watch_bytes = bytes;
  if (!bytes)
    return UC_ERR_OK;
  return uc_hook_add(machine->engine, &machine->watch, UC_HOOK_MEM_READ, on_memory, machine, start,
                     (uint64_t)start + bytes - 1);
}

uc_err machine_forget_code(Machine *machine, uint32_t start, uint32_t bytes) {
  for (Block *block = machine->blocks; block < machine->blocks + KNOWN_BLOCKS; block++)
    if (block->address - start < bytes || start - block->address < block->bytes)
      block->bytes = 0;
  return uc_ctl_remove_cache(machine->engine, (uint64_t)start, (uint64_t)start + bytes);
}

uc_err machine_run(Machine *machine) {
  machine->stop = HALTED;
  machine->probe.expires_at = 0;
  machine->shared->is_waiting = false;
  const uint32_t thumb_pc = read_register(machine, UC_ARM_REG_PC) | 1;
  const uc_err error = uc_emu_start(machine->engine, thumb_pc, NEVER_REACHED, 0, 0);
  if (error == UC_ERR_INSN_INVALID) {
    machine->stop = EXCEPTION;
    machine->detail = UNDEFINED_INSTRUCTION;
  } else if (machine->stop == DEADLINE || machine->stop == BREAKPOINT) {
    // Blocks that are chained together do not keep the program counter up to date.
    const uint32_t next = machine->detail | 1;
    uc_reg_write(machine->engine, UC_ARM_REG_PC, &next);
  }
  return machine->stop == HALTED ? error : UC_ERR_OK;
}
