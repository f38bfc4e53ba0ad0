#include "thumb.h"

#define SP 13
#define PC 15
#define BIT(n) (1U << (n))
#define FIELD(value, shift, bits) ((uint32_t)(value) >> (shift) & (BIT(bits) - 1))
#define COUNT(list) ((uint32_t)__builtin_popcount(list))

// These end early on small operands, which a block's decoding cannot know. They count in full.
#define DIVIDE_CYCLES 12
#define LONG_MULTIPLY_CYCLES 5
#define LONG_ACCUMULATE_CYCLES 7

enum { TO_KNOWN_TARGET = 1, THROUGH_REGISTER = 2 };

typedef struct {
  uint32_t cycles, refill_cycles, pushed_bytes;
  uint32_t loaded, addressed_by; // sets of registers, for a single load
  bool is_conditional;
} Cost;

static Cost load(uint32_t target, uint32_t addressed_by) {
  return (Cost){.cycles = 2,
                .loaded = BIT(target),
                .addressed_by = addressed_by,
                .refill_cycles = target == PC ? THROUGH_REGISTER : 0};
}

static Cost multiple(uint32_t count, bool loads_pc, bool pushes) {
  return (Cost){.cycles = 1 + count,
                .refill_cycles = loads_pc ? THROUGH_REGISTER : 0,
                .pushed_bytes = pushes ? 4 * count : 0};
}

static Cost branch(uint32_t refill_cycles, bool is_conditional) {
  return (Cost){.cycles = 1, .refill_cycles = refill_cycles, .is_conditional = is_conditional};
}

// Of `add` and `mov` on any two registers.
static uint32_t high_target(uint32_t code) {
  return (code & 0xFD00) == 0x4400 ? FIELD(code, 7, 1) << 3 | FIELD(code, 0, 3) : 0;
}

static Cost narrow_cost(uint32_t code) {
  const uint32_t target = FIELD(code, 0, 3), base = BIT(FIELD(code, 3, 3));
  const uint32_t group = code >> 11;
  if (group == 0x09) // ldr from a literal
    return load(FIELD(code, 8, 3), 0);
  if (code >= 0x5600 && code < 0x6000) // any load with a register offset
    return load(target, base | BIT(FIELD(code, 6, 3)));
  if (group == 0x0D || group == 0x0F || group == 0x11) // ldr, ldrb, ldrh
    return load(target, base);
  if (group == 0x13) // ldr from the stack
    return load(FIELD(code, 8, 3), BIT(SP));
  if ((code & 0xF600) == 0xB400) // push, pop
    return multiple(COUNT(code & 0x1FF), (code & 0x900) == 0x900, !(code & 0x800));
  if ((code & 0xF000) == 0xC000) // stm, ldm
    return multiple(COUNT(code & 0xFF), false, false);
  if ((code & 0xFF80) == 0xB080) // sub sp, #n
    return (Cost){.cycles = 1, .pushed_bytes = 4 * FIELD(code, 0, 7)};
  if ((code & 0xFF00) == 0x4700 || high_target(code) == PC) // bx, blx, mov pc, add pc
    return branch(THROUGH_REGISTER, false);
  if ((code & 0xF500) == 0xB100 || (code >= 0xD000 && code < 0xDE00)) // cbz, cbnz, b<c>
    return branch(TO_KNOWN_TARGET, true);
  return branch(group == 0x1C ? TO_KNOWN_TARGET : 0, false);
}

// stm, ldm
static bool is_wide_multiple(uint32_t first) {
  return (first & 0xFE40) == 0xE800;
}

// strd, ldrd
static bool is_double(uint32_t first) {
  return (first & 0xFE40) == 0xE840 && first & 0x120;
}

static Cost wide_cost(uint32_t first, uint32_t second) {
  const uint32_t base = FIELD(first, 0, 4), target = FIELD(second, 12, 4);
  const bool loads = first & 0x10;
  if ((first & 0xFE10) == 0xF810) { // any single load
    const bool has_index = base != PC && !(first & 0x80) && !(second & 0xFC0);
    return load(target, BIT(base) | (has_index ? BIT(FIELD(second, 0, 4)) : 0));
  }
  if (is_wide_multiple(first))
    return multiple(COUNT(second), loads && second & BIT(PC), first == 0xE92D);
  if (is_double(first))
    return multiple(2, false, false);
  if ((first & 0xFFF0) == 0xE8D0 && (second & 0xFFE0) == 0xF000) // tbb, tbh
    return (Cost){.cycles = 2, .refill_cycles = THROUGH_REGISTER};
  if ((first & 0xFE40) == 0xE840) // strex, ldrex
    return (Cost){.cycles = 2};
  if ((first & 0xFFF0) == 0xFB00) // mul, or with accumulate
    return (Cost){.cycles = target == PC ? 1 : 2};
  if ((first & 0xFFD0) == 0xFB90)
    return (Cost){.cycles = DIVIDE_CYCLES};
  if ((first & 0xFF90) == 0xFB80)
    return (Cost){.cycles = first & 0x40 ? LONG_ACCUMULATE_CYCLES : LONG_MULTIPLY_CYCLES};
  if ((first & 0xF800) == 0xF000 && second & 0x8000) {
    if (second & 0x1000) // b, bl
      return branch(TO_KNOWN_TARGET, false);
    if (FIELD(first, 7, 3) != 7) // b<c>; the rest are msr, mrs, hints and barriers
      return branch(TO_KNOWN_TARGET, true);
  }
  return (Cost){.cycles = 1};
}

// It may err only towards yes.
static bool may_move_sp(uint32_t first, uint32_t second, bool is_wide) {
  if (!is_wide)
    return high_target(first) == SP;
  return FIELD(first, 0, 4) == SP || FIELD(second, 8, 4) == SP || FIELD(second, 12, 4) == SP ||
         (first & 0xFFF0) == 0xF380; // msr
}

int thumb_base_to_align(uint16_t first) {
  if ((first & 0xF000) == 0xC000)
    return (int)FIELD(first, 8, 3);
  const int base = (int)FIELD(first, 0, 4);
  return (is_wide_multiple(first) || is_double(first)) && base != SP && base != PC ? base : -1;
}

void thumb_measure(Block *block, const uint16_t *code) {
  uint32_t just_loaded = 0;
  int left_in_it = 0;
  for (const uint16_t *end = code + block->bytes / 2; code < end; block->instructions++) {
    const bool is_wide = thumb_is_wide(code[0]);
    const Cost cost = is_wide ? wide_cost(code[0], code[1]) : narrow_cost(code[0]);
    const bool is_pipelined = cost.loaded && just_loaded && !(cost.addressed_by & just_loaded);
    block->cycles = (uint16_t)(block->cycles + cost.cycles - is_pipelined);
    block->pushed_bytes = (uint16_t)(block->pushed_bytes + cost.pushed_bytes);
    block->refill_cycles = (uint8_t)cost.refill_cycles;
    block->always_branches = cost.refill_cycles && !cost.is_conditional && left_in_it <= 0;
    block->may_move_sp |= may_move_sp(code[0], code[1], is_wide);
    const bool is_it = (code[0] & 0xFF00) == 0xBF00 && code[0] & 0xF;
    left_in_it = is_it ? 4 - __builtin_ctz(code[0]) : left_in_it - 1;
    just_loaded = cost.loaded;
    code += is_wide ? 2 : 1;
  }
}
