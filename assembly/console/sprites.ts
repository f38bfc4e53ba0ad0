import { Flip } from "./contract";
import { sprite } from "./hal";

/** A picture from `loadSprite`. It is no object, but three numbers in one word, so it takes no RAM. */
@unmanaged
export class Sprite {
  @inline
  get width(): i32 {
    return changetype<i32>(this) & 0xff;
  }

  @inline
  get height(): i32 {
    return (changetype<i32>(this) >> 8) & 0xff;
  }

  /** Paints it with its top left corner at (x, y). Transparent pixels keep what they showed. */
  @inline
  draw(x: i32, y: i32, flip: Flip = Flip.None): void {
    sprite(x, y, changetype<i32>(this) >> 16, flip);
  }
}

/**
 * The picture in a PNG file of the cart's folder, like `loadSprite("ship.png")`. The compiler reads
 * the file, and puts the sprite's word in place of its name.
 */
// @inline
export function loadSprite<Name extends string>(file: Name): Sprite {
  return changetype<Sprite>(file);
}
