// What wasm3's operations on floats and i64 need besides libgcc's routines: the ways in and out of
// 32-bit words, and their few functions of the C library.
#pragma once

#include "m3_exec_defs.h"

typedef int64_t i64;
typedef float f32;
typedef double f64;

// Not inlined, and of no cost to an image that does not call it.
#define HELPER static __attribute__((noinline))

#define f32_FRACTION_BITS 23
#define f64_FRACTION_BITS 52
#define f32_BIAS 127
#define f64_BIAS 1023

INLINE u64 u64_of(u32 low, u32 high) {
  return (u64)high << 32 | low;
}

INLINE i64 i64_of(u32 low, u32 high) {
  return (i64)u64_of(low, high);
}

// The functions that differ only in the float's width. `Bits` is the unsigned type of that width.
#define FLOAT_FUNCTIONS(Float, Bits)                                                               \
  INLINE Bits bits_of_##Float(Float value) {                                                       \
    Bits bits;                                                                                     \
    __builtin_memcpy(&bits, &value, sizeof bits);                                                  \
    return bits;                                                                                   \
  }                                                                                                \
                                                                                                   \
  INLINE Float Float##_from_bits(Bits bits) {                                                      \
    Float value;                                                                                   \
    __builtin_memcpy(&value, &bits, sizeof value);                                                 \
    return value;                                                                                  \
  }                                                                                                \
                                                                                                   \
  INLINE bool is_nan_##Float(Float value) {                                                        \
    return bits_of_##Float(value) << 1 > bits_of_##Float(__builtin_inf()) << 1;                    \
  }                                                                                                \
                                                                                                   \
  /* Wasm leaves a new NaN's sign and payload open. compiler/guard/nans.ts picks the same. */      \
  INLINE Bits canonical_##Float(Float value) {                                                     \
    return bits_of_##Float(is_nan_##Float(value) ? (Float)NAN : value);                            \
  }                                                                                                \
                                                                                                   \
  INLINE i32 exponent_of_##Float(Float value) {                                                    \
    return (i32)(bits_of_##Float(value) << 1 >> (Float##_FRACTION_BITS + 1)) - Float##_BIAS;       \
  }                                                                                                \
                                                                                                   \
  INLINE Bits sign_of_##Float(Float value) {                                                       \
    return bits_of_##Float(value) & bits_of_##Float(-0.0);                                         \
  }                                                                                                \
                                                                                                   \
  /* With its leading 1, which a denormal lacks. */                                                \
  INLINE Bits significand_of_##Float(Float value) {                                                \
    const Bits one = (Bits)1 << Float##_FRACTION_BITS;                                             \
    const Bits fraction = bits_of_##Float(value) & (one - 1);                                      \
    return exponent_of_##Float(value) == -Float##_BIAS ? fraction : fraction | one;                \
  }                                                                                                \
                                                                                                   \
  HELPER Float trunc_##Float(Float value) {                                                        \
    const i32 exponent = exponent_of_##Float(value);                                               \
    if (exponent >= Float##_FRACTION_BITS) {                                                       \
      return value;                                                                                \
    }                                                                                              \
    if (exponent < 0) {                                                                            \
      return Float##_from_bits(sign_of_##Float(value));                                            \
    }                                                                                              \
    const Bits whole = ~(Bits)0 << (Float##_FRACTION_BITS - exponent);                             \
    return Float##_from_bits(bits_of_##Float(value) & whole);                                      \
  }                                                                                                \
                                                                                                   \
  HELPER Float floor_##Float(Float value) {                                                        \
    const Float whole = trunc_##Float(value);                                                      \
    const bool went_up = signbit(value) && bits_of_##Float(whole) != bits_of_##Float(value);       \
    return went_up ? whole - 1 : whole;                                                            \
  }                                                                                                \
                                                                                                   \
  /* A sum that is too large for a fraction rounds to the nearest whole number, or the even one.   \
   */                                                                                              \
  HELPER Float nearest_##Float(Float value) {                                                      \
    if (exponent_of_##Float(value) >= Float##_FRACTION_BITS) {                                     \
      return value;                                                                                \
    }                                                                                              \
    const Float large = (Bits)1 << Float##_FRACTION_BITS;                                          \
    const Bits sign = sign_of_##Float(value);                                                      \
    const Float whole = Float##_from_bits(bits_of_##Float(value) ^ sign) + large - large;          \
    return Float##_from_bits(bits_of_##Float(whole) | sign);                                       \
  }                                                                                                \
                                                                                                   \
  /* One bit at a time, as by hand, and one more to round by. A root is never a tie. */            \
  HELPER Float sqrt_##Float(Float value) {                                                         \
    const Bits one = (Bits)1 << Float##_FRACTION_BITS;                                             \
    Bits rest = significand_of_##Float(value);                                                     \
    i32 exponent = exponent_of_##Float(value);                                                     \
    if (rest == 0 || signbit(value) || exponent > Float##_BIAS) {                                  \
      return rest != 0 && signbit(value) ? NAN : value;                                            \
    }                                                                                              \
    for (exponent += rest < one; rest < one || exponent % 2 != 0; exponent--) {                    \
      rest <<= 1;                                                                                  \
    }                                                                                              \
    Bits twice_root = 0;                                                                           \
    for (Bits bit = 2 * one; bit != 0; bit >>= 1) {                                                \
      rest <<= 1;                                                                                  \
      if (rest >= twice_root + bit) {                                                              \
        rest -= twice_root + bit;                                                                  \
        twice_root += 2 * bit;                                                                     \
      }                                                                                            \
    }                                                                                              \
    const Bits below_leading_one = (Bits)(exponent / 2 + Float##_BIAS - 1) * one;                  \
    return Float##_from_bits(below_leading_one + ((twice_root + 2) >> 2));                         \
  }

#define NAN __builtin_nanf("")
#define signbit __builtin_signbit

FLOAT_FUNCTIONS(f32, u32)
FLOAT_FUNCTIONS(f64, u64)

// The names by which wasm3 calls them.
#define isnan(value) _Generic(value, f32 : is_nan_f32, f64 : is_nan_f64)(value)
#define truncf trunc_f32
#define trunc trunc_f64
#define floorf floor_f32
#define floor floor_f64
#define ceilf(value) -floor_f32(-(value))
#define ceil(value) -floor_f64(-(value))
#define rintf nearest_f32
#define rint nearest_f64
#define sqrtf sqrt_f32
#define sqrt sqrt_f64

INLINE f32 f32_of(u32 word) {
  return f32_from_bits(word);
}

INLINE f64 f64_of(u32 low, u32 high) {
  return f64_from_bits(u64_of(low, high));
}

// Each of these gives what the register gets of a result.
INLINE u32 u64_result(u64 value) {
  words[HIGH_WORD] = (u32)(value >> 32);
  return (u32)value;
}

#define i64_result u64_result
#define f32_result canonical_f32

HELPER u32 f64_result(f64 value) {
  return u64_result(canonical_f64(value));
}

// libgcc's sum for Arm keeps too few bits of a number that is 2^33 times smaller than the other, so
// it can round the wrong way just below a power of two. Such a one is worked out in integers.
enum { LOSSY_GAP = 33, SPARE_BITS = 10 };

HELPER f64 careful_sum(f64 a, f64 b) {
  const bool is_ordered = exponent_of_f64(a) > exponent_of_f64(b);
  const f64 large = is_ordered ? a : b;
  const f64 small = is_ordered ? b : a;
  const i32 exponent = exponent_of_f64(large);
  const bool is_denormal = exponent_of_f64(small) == -f64_BIAS;
  const i32 gap = exponent - (exponent_of_f64(small) + is_denormal);
  if (gap != LOSSY_GAP || sign_of_f64(a) == sign_of_f64(b) || exponent > f64_BIAS) {
    return a + b;
  }
  const u64 taken = significand_of_f64(small);
  const bool has_more = (u32)taken << (32 - (LOSSY_GAP - SPARE_BITS)) != 0;
  const u64 difference =
      (significand_of_f64(large) << SPARE_BITS) - (taken >> (LOSSY_GAP - SPARE_BITS) | has_more);
  const u64 scale = (u64)(exponent - f64_FRACTION_BITS - SPARE_BITS) << f64_FRACTION_BITS;
  return f64_from_bits((bits_of_f64((f64)difference) + scale) | sign_of_f64(large));
}

// It tells from the high words alone whether the gap is near that, which needs one spare register.
INLINE f64 sum_f64(f64 a, f64 b) {
  const u32 highs_apart = (u32)(bits_of_f64(a) >> 32) - (u32)(bits_of_f64(b) >> 32);
  const i32 gap = (i32)(highs_apart << 1) >> (f64_FRACTION_BITS - 32 + 1);
  // cppcheck-suppress shiftTooManyBitsSigned ; GCC and Clang keep the sign
  return (u32)((gap ^ (gap >> 31)) - (LOSSY_GAP - 1)) <= 2 ? careful_sum(a, b) : a + b;
}

#define difference_f64(a, b) sum_f64(a, -(b))
