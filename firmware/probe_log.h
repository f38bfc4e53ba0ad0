// The log for a debug probe, which reads it out of a ring in RAM while the core runs. Writing never
// waits: what finds no room is counted. compiler/link/probe-log.ts has the layout.
#pragma once

#include "probe_log_layout.h"
#include "replay.h"
#include <stdbool.h>

// A probe sets all of this while the core is halted at its reset. It outlives a restart.
extern ProbeLog probe_log;

// From compiler/link/: RAM that the image has no other use for, and its size.
extern uint8_t probe_ring[];
extern const uint8_t probe_ring_bytes[];
#define PROBE_RING_BYTES ((uintptr_t)probe_ring_bytes)

#define BLOCK_READING_STEPS 250U

// The count of a line that could not be formatted. No ring has room for it.
#define PROBE_LOG_UNFINISHED 0x8000U

// Takes a line's letter and the text after it.
void probe_log_write(char kind, const void *bytes, uint32_t count);

// Takes the block that a game starts from. The probe reads a large one where it lies.
void probe_log_block(const void *block, uint32_t words);

static inline bool probe_log_is_on(void) {
  return probe_log.key == PROBE_LOG_KEY;
}

// True while a probe may still be reading the cart's block, which a save would write over.
static inline bool probe_log_needs_block(void) {
  return probe_log_is_on() && replay_steps < BLOCK_READING_STEPS;
}

static inline uint32_t probe_log_room(void) {
  return *(volatile uint32_t *)&probe_log.may_write - probe_log.written;
}

// True while a probe has every line of the game so far, but may soon lose one.
static inline bool probe_log_is_busy(void) {
  return probe_log_is_on() && probe_log.next.lost_lines == 0 &&
         probe_log_room() < PROBE_RING_BYTES / 2;
}
