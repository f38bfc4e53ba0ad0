// Rations erases, so that no cart can wear the flash out: a burst of ERASE_BURST, and then one for
// each ERASE_INTERVAL_MS of game time.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A crash brings no new burst, since a cart may crash again and again by itself.
void wear_start(bool is_after_crash);

// Takes the game time since start-up.
void wear_pass_time(uint32_t now_ms);

// The end of a game may borrow erases ahead, as its player may switch off on a new record.
bool wear_allows_erase(bool is_game_over);

void wear_count_erase(void);
