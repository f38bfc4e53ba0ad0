#include "../job.h"

static uint32_t state = 1;

static uint32_t next_byte(void) {
  state ^= state << 13;
  state ^= state >> 17;
  state ^= state << 5;
  return state & 0xff;
}

void set_up(void) {}

void step(void) {
  uint32_t crc = 0xffff;
  for (int i = 0; i < 64; i++) {
    crc ^= next_byte() << 8;
    for (int bit = 0; bit < 8; bit++)
      crc = crc & 0x8000 ? (crc << 1) ^ 0x1021 : crc << 1;
    crc &= 0xffff;
  }
  result += (int32_t)crc;
}
