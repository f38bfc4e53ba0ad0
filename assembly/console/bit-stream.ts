// Fields of any width, low bit first, for a cart's block. One function both writes and reads a
// field, so the two directions cannot disagree about the layout.

/** Positions are in bits. */
@unmanaged
export class BitStream {
  /** A multiple of 4. The memory must go on for a word after the last field. */
  address!: usize;
  isReading!: i32;
  position!: i32;
  /** Where the fields end. */
  end!: i32;

  /** One in static memory, for a cart that would rather have no heap. */
  @lazy static readonly shared: BitStream = changetype<BitStream>(
    memory.data(offsetof<BitStream>(), 4),
  );

  /** Clears the bytes, and goes to their start. */
  beginWriting(address: usize, bytes: i32): void {
    memory.fill(address, 0, bytes);
    this.address = address;
    this.isReading = this.position = 0;
    this.end = bytes * 8;
  }

  beginReading(address: usize, bytes: i32): void {
    this.address = address;
    this.isReading = 1;
    this.position = 0;
    this.end = bytes * 8;
  }

  /**
   * Writes `value`, or the most that fits in 1 to 32 bits, and gives it back. Or reads. A field
   * past the end is not written, and reads as `value`, which is therefore its default.
   */
  bits(value: i32, width: i32): i32 {
    const position = this.position;
    const address = this.address + ((position >>> 5) << 2);
    const most = -1 >>> (32 - width);
    this.position = position + width;
    if (this.position > this.end) return value;
    // A rotation counts modulo 32. It leaves in place the bits for both words that a field can touch.
    const inFirstWord = -1 << position;
    if (this.isReading) {
      const joined = (load<i32>(address) & inFirstWord) | (load<i32>(address, 4) & ~inFirstWord);
      return rotr(joined, position) & most;
    }
    if (value) {
      const placed = rotl<i32>(min<u32>(value, most), position);
      store<i32>(address, load<i32>(address) | (placed & inFirstWord));
      store<i32>(address, load<i32>(address, 4) | (placed & ~inFirstWord), 4);
    }
    return value;
  }
}
