// Logs each game so that `rdc-tetris run` can replay it. docs/firmware.md lists the lines.
#pragma once

#include <stdint.h>

// Logs the cart's present state as the start of a game.
void replay_begin(void);

// Takes the report of every step.
void replay_step(uint32_t report);
