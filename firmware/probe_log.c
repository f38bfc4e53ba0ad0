#include "probe_log.h"
#include "drivers/crc.h"
#include "sections.h"
#include "stm32f103.h"

// The linker looks for it by name.
SURVIVES_RESTART __attribute__((used)) ProbeLog probe_log;

// The virtual board stops here to overhear each line, with a probe or without.
LANDMARK void probe_log_write(char kind, const void *bytes, uint32_t count) {
  if (!probe_log_is_on())
    return;
  ProbeRecord *head = &probe_log.next;
  uint32_t needed = PROBE_RECORD_BYTES + count;
  uint16_t *lost = &head->lost_lines;
  // A flood of `console.log` must leave room for the game's lines, and for a trap's.
  if (kind == 'C') {
    needed += PROBE_RING_BYTES / 4;
    lost = &head->lost_texts;
  }
  if (needed > probe_log_room()) {
    ++*lost;
    return;
  }
  head->step = replay_steps;
  head->count = (uint16_t)count;
  head->kind = (uint8_t)kind;
  const uint8_t *from = (const uint8_t *)head;
  uint32_t at = probe_log.written;
  for (int32_t index = -PROBE_RECORD_BYTES; index < (int32_t)count; index++) {
    if (index == 0)
      from = bytes;
    probe_ring[at++ % PROBE_RING_BYTES] = *from++;
  }
  // Only now may the probe read it, so it never meets half of a record.
  __COMPILER_BARRIER();
  probe_log.written = at;
}

void probe_log_block(const void *block, uint32_t words) {
  if (words < PROBE_RING_BYTES / 2 / sizeof(uint32_t)) {
    probe_log_write('B', block, words * sizeof(uint32_t));
  } else {
    const ProbeBlock place = {(uint32_t)block, words, crc_of(block, words)};
    probe_log_write('A', &place, sizeof place);
  }
}
