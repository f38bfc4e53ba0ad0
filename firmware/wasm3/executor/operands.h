// Reads operands from the packed code. tools/port/encodings.ts says which reader each one gets.
#pragma once

#include "m3_exec_defs.h"

INLINE u32 read_u8(void) {
  return *_pc++;
}

INLINE i32 read_i8(void) {
  return (i8)*_pc++;
}

INLINE u32 read_u16(void) {
  u16 value;
  memcpy(&value, _pc, sizeof value);
  _pc += sizeof value;
  return value;
}

INLINE i32 read_i16(void) {
  return (i16)read_u16();
}

INLINE u32 read_u32(void) {
  u32 value;
  memcpy(&value, _pc, sizeof value);
  _pc += sizeof value;
  return value;
}

INLINE u32 *slot_at(u32 index) {
  return _sp + index;
}

// A field is an aligned word at a constant address, whose bounds were checked at build time.
INLINE u32 *field_at(u32 address) {
  return (u32 *)(void *)(linear_memory + address);
}

// A tagged operand is one byte that names a slot, a field or a constant, the last two through the
// cart's dictionary. What the dictionary has no room for follows an escape tag.
SHARED u32 tagged_value(void) {
  const u32 tag = read_u8();
  if (tag < FIRST_FIELD_TAG) {
    return *slot_at(tag);
  }
  if (tag < REGISTER_TAG) {
    const i32 entry = dictionary[tag - FIRST_FIELD_TAG];
    return tag < FIRST_CONSTANT_TAG ? *field_at((u16)entry) : (u32)entry;
  }
  if (tag == REGISTER_TAG) {
    return accumulator;
  }
  if (tag == U8_TAG) {
    return read_u8();
  }
  if (tag == I32_TAG) {
    return read_u32();
  }
  const i32 following = read_i16();
  return tag == FIELD_TAG ? *field_at((u16)following) : (u32)following;
}

SHARED u32 *tagged_place(void) {
  const u32 tag = read_u8();
  if (tag < FIRST_FIELD_TAG) {
    return slot_at(tag);
  }
  return field_at(tag == FIELD_TAG ? read_u16() : (u16)dictionary[tag - FIRST_FIELD_TAG]);
}
