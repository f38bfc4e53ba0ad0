// The block of a cart with stored fields, as docs/cart-interface.md describes it. The compiler
// writes the calls: see compiler/asc/stored-fields.ts.

/** "RDF1" in memory. */
export const MARK = 0x31464452;

/** The low bits of a key say how its value is written. The others come from the field's name. */
const WIDE = 1;
const FLOAT = 2;
const KIND_BITS = 2;

/** Where the key of this name lies, or 0. A zero word ends the entries. */
function find(block: usize, name: i32): usize {
  if (load<i32>(block) != MARK) return 0;
  for (let at = block + 4, key = 0; (key = load<i32>(at)); at += key & WIDE ? 12 : 8) {
    if (key >> KIND_BITS == name) return at;
  }
  return 0;
}

/** The saved value as a T. If there is none, or a T cannot hold it, the field keeps `value`. */
export function read<T>(block: usize, name: i32, value: T): T {
  const at = find(block, name);
  if (!at) return value;
  const key = load<i32>(at);
  if (key & FLOAT) {
    if (isFloat<T>()) return key & WIDE ? <T>load<f64>(at, 4) : <T>load<f32>(at, 4);
    return value;
  }
  const low = load<i32>(at, 4);
  const high = key & WIDE ? load<i32>(at, 8) : low >> 31;
  if (sizeof<T>() == 8) {
    if (isFloat<T>()) return <T>(f64(high) * 4294967296.0 + f64(u32(low)));
    return isSigned<T>() || key & WIDE || !high ? <T>((i64(high) << 32) | i64(u32(low))) : value;
  }
  if (isFloat<T>()) return high == low >> 31 ? <T>low : value;
  return i32(<T>low) == low && high == (isSigned<T>() ? low >> 31 : 0) ? <T>low : value;
}

/** From a block that the cart once laid out itself. */
// @inline
export function readOwn<T>(block: usize, offset: i32, value: T): T {
  return load<i32>(block) == MARK ? value : load<T>(block + offset);
}

/** Gives the place of the first entry. */
// @inline
export function beginWriting(block: usize, bytes: i32): usize {
  memory.fill(block, 0, bytes);
  store<i32>(block, MARK);
  return block + 4;
}

/** Gives the place of the next entry. */
export function write<T>(at: usize, name: i32, value: T): usize {
  if (isFloat<T>()) {
    // So that `number` can become `i32`, in a cart that then has no code for floats.
    const isWhole = <T>i32(value) == value && (i32(value) != 0 || <T>1 / value > <T>0);
    if (isWhole) return write<i32>(at, name, i32(value));
  }
  // A u32 is a wide number whose high word is the block's zero.
  const isWide = sizeof<T>() == 8 || (isInteger<T>() && !isSigned<T>() && sizeof<T>() == 4);
  store<i32>(at, (name << KIND_BITS) | (isFloat<T>() ? FLOAT : 0) | (isWide ? WIDE : 0));
  if (sizeof<T>() < 4) store<i32>(at, i32(value), 4);
  else store<T>(at, value, 4);
  return at + (isWide ? 12 : 8);
}

/** Whether the value differs from the copy at `seen`, which it then replaces. NaN equals itself. */
// @inline
export function differs<T>(seen: usize, value: T): bool {
  const low = load<i32>(seen);
  const high = sizeof<T>() == 8 ? load<i32>(seen, 4) : 0;
  store<T>(seen, value);
  if (sizeof<T>() == 8) return low != load<i32>(seen) || high != load<i32>(seen, 4);
  return low != load<i32>(seen);
}
