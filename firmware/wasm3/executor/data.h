// Expands the first contents of the cart's RAM. compiler/pack/data.ts explains the coding.
#pragma once

#include "m3_exec_defs.h"

INLINE void unpack_data(const u8 *from, u8 *to, u32 length) {
  u8 odds_of_one[ZERO_PLACE + 2];
  memset(odds_of_one, 128, sizeof odds_of_one);
  u32 state = 0;
  u32 place = ZERO_PLACE;
  for (const u8 *const end = to + length; to < end;) {
    while (state < LOWEST_STATE) {
      state = state << 8 | *from++;
    }
    const u32 odds = odds_of_one[place];
    const u32 low = state & 0xFF;
    const bool bit = low < odds;
    if (bit) {
      state = odds * (state >> 8) + low;
      odds_of_one[place] = odds + ((256 - odds) >> ADAPTATION_SHIFT);
    } else {
      state -= odds * ((state >> 8) + 1);
      odds_of_one[place] = odds - (odds >> ADAPTATION_SHIFT);
    }

    // A byte's bits gather behind a leading 1, which leaves the byte as the last one arrives.
    place = place < ZERO_PLACE ? 2 * place + bit : (bit ? 1 : ZERO_PLACE);
    if (place >= ZERO_PLACE) {
      *to++ = place;
      place = ZERO_PLACE + (place > ZERO_PLACE);
    }
  }
}
