// A longer `length` shows again what `pop` left behind, which may have been collected by then.

export class Array<T> {
  private __visit(cookie: u32): void {
    if (isManaged<T>()) {
      const used = this.length_ * sizeof<T>();
      const end = this.dataStart + used;
      for (let at = this.dataStart; at < end; at += sizeof<T>()) __visit(load<usize>(at), cookie);
      memory.fill(end, 0, this.byteLength - used);
    }
    __visit(changetype<usize>(this.buffer), cookie);
  }
}
