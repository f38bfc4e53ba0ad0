// Logs each game so that `rdc-tetris run` can replay it. docs/internals/log-format.md lists the
// lines.
#pragma once

#include "journal.h"

// The steps that have begun since the game did.
extern uint32_t replay_steps;

// Comes before `start`, whose lines are then logged for a cart that always wants the log.
void replay_prepare(void);

// Takes the report of `start`, and what `start` was given.
void replay_begin(uint32_t report, uint32_t seed, uint32_t held, const Save *loaded);

// Comes before the step that they lead to.
void replay_inputs(uint32_t inputs);

// Takes the report of every step.
void replay_report(uint32_t report);
