import { LARGE_FONT } from "../../assembly/console/art/large-font.ts";
import { SMALL_FONT } from "../../assembly/console/art/small-font.ts";
import { Colour, Font, Pattern } from "../../sim/tetris/contract.ts";
import { Screen } from "../../sim/console/screen.ts";

/** A screen that notes what one draw does to each pixel. */
export class WatchedScreen extends Screen {
  calls = 0;
  /** How many have been painted since `beginDraw`. */
  painted = 0;
  readonly pixels = new Uint32Array(this.picture.rgba.buffer);
  private readonly before = new Uint32Array(this.pixels.length);
  private changed: number[] = [];

  beginDraw(): void {
    this.calls = this.painted = 0;
    this.changed = [];
    this.before.set(this.pixels);
  }

  /** A pixel from the given row down that has changed since `beginDraw`, and then changed back. */
  flicker(top: number): string | undefined {
    const pixel = this.changed.find(
      (index) => index >= 128 * top && this.pixels[index] === this.before[index],
    );
    return pixel === undefined ? undefined : `(${pixel % 128}, ${pixel >> 7})`;
  }

  /** A pixel that has changed since `beginDraw`, and then changed again. */
  repainted(): string | undefined {
    const seen = new Set<number>();
    const pixel = this.changed.find((index) => seen.size === seen.add(index).size);
    return pixel === undefined ? undefined : `(${pixel % 128}, ${pixel >> 7})`;
  }

  override fill(x: number, y: number, width: number, height: number, colour: Colour): void {
    super.fill(x, y, width, height, colour);
    this.note(x, y, width, height, colour);
  }

  override cell(x: number, y: number, colour: Colour, pattern: number): void {
    super.cell(x, y, colour, pattern);
    if (!(pattern in Pattern)) throw new RangeError(`there is no pattern ${pattern}`);
    this.note(x + 1, y + 1, 5, 5, colour);
  }

  override glyph(x: number, y: number, font: Font, code: number, ink: Colour, paper: Colour): void {
    super.glyph(x, y, font, code, ink, paper);
    const { width, height, firstCode, pictures } = font === Font.Large ? LARGE_FONT : SMALL_FONT;
    if (!pictures[code - firstCode]) throw new RangeError(`font ${font} has no character ${code}`);
    this.note(x, y, width, height, ink, paper);
  }

  private note(
    left: number,
    top: number,
    width: number,
    height: number,
    ...colours: Colour[]
  ): void {
    if (!colours.every((colour) => colour in Colour)) throw new RangeError(`colours ${colours}`);
    this.calls++;
    this.painted += width * height;
    for (let y = top; y < top + height; y++) {
      for (let index = 128 * y + left; index < 128 * y + left + width; index++) {
        if (this.pixels[index] !== this.before[index]) this.changed.push(index);
      }
    }
  }
}
