// Reads operands. compiler/pack/encodings.ts says which reader each one gets.
#pragma once

#include "m3_exec_defs.h"

INLINE u32 u16_at(pc_t at) {
  u16 value;
  memcpy(&value, at, sizeof value);
  return value;
}

INLINE i32 i16_at(pc_t at) {
  return (i16)u16_at(at);
}

INLINE u32 u32_at(pc_t at) {
  return *(const Word *)at;
}

// Its bounds were checked when the cart was packed.
INLINE Word *word_at(u32 offset) {
  return (Word *)((u8 *)words + offset);
}

INLINE Word *tagged(u32 tag) {
  return word_at(dictionary[tag]);
}

// The argument that follows an escape tag, because the dictionary has no room for it.
INLINE u32 read_escaped(u32 tag) {
  if (tag == U8_TAG) {
    return *_pc++;
  }
  const pc_t at = _pc;
  if (tag == U32_TAG) {
    _pc += sizeof(u32);
    return u32_at(at);
  }
  _pc += sizeof(u16);
  return tag == I16_TAG ? (u32)i16_at(at) : *word_at(u16_at(at));
}
