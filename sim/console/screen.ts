import {
  Colour,
  Flip,
  Font,
  SCREEN_HEIGHT,
  SCREEN_WIDTH,
} from "../../assembly/console/contract.ts";
import { type Art, DEFAULT_ART, type SpriteArt } from "../../assembly/console/art/art.ts";
import { LARGE_FONT } from "../../assembly/console/art/large-font.ts";
import { asShown } from "../../assembly/console/art/palette.ts";
import { CELL_RIM, PATTERNS } from "../../assembly/console/art/patterns.ts";
import type { Sheet } from "../../assembly/console/art/sheet.ts";
import { SMALL_FONT } from "../../assembly/console/art/small-font.ts";
import type { HalImports } from "./calls.ts";
import { blankPicture, type Picture, setPixel } from "./picture.ts";
import { Cause, Stop } from "./trap.ts";

/** A bitmap's bytes are the host's to find, since a screen knows no memory. */
export type Hal = Omit<HalImports, "bitmap">;

function wordsOf(colours: readonly number[]): Uint32Array {
  const swatches = blankPicture(colours.length, 1);
  colours.forEach((rgb, colour) => setPixel(swatches, colour, 0, asShown(rgb)));
  return new Uint32Array(swatches.rgba.buffer);
}

/** The HAL in TypeScript: it paints the pixels that the firmware sends to the 128x160 panel. */
export class Screen implements Hal {
  readonly picture: Picture = blankPicture(SCREEN_WIDTH, SCREEN_HEIGHT);
  /** Gets each rectangle that the firmware would send to the panel. A sprite has many, all but one `isMore`. */
  onPaint?: (left: number, top: number, width: number, height: number, isMore?: boolean) => void;
  private readonly words = new Uint32Array(this.picture.rgba.buffer);
  /** Each colour as one of those words. */
  private palette!: Uint32Array;
  private patterns!: Sheet;
  /** With their colours as such words too. */
  private sprites!: SpriteArt[];

  constructor() {
    this.useArt(DEFAULT_ART);
  }

  useArt({ palette, patterns, sprites = [] }: Art): void {
    this.palette = wordsOf(palette);
    this.sprites = sprites.map((sprite) => ({ ...sprite, colours: [...wordsOf(sprite.colours)] }));
    this.patterns = { ...PATTERNS, pictures: patterns };
  }

  clear(): void {
    this.words.fill(this.palette[Colour.Background]);
  }

  fill(x: number, y: number, width: number, height: number, colour: Colour): void {
    this.paint(x, y, width, height, colour, colour, () => 1);
  }

  cell(x: number, y: number, colour: Colour, pattern: number): void {
    this.paintFrom(this.patterns, pattern, x + CELL_RIM, y + CELL_RIM, colour, Colour.Empty);
  }

  glyph(x: number, y: number, font: Font, code: number, ink: Colour, paper: Colour): void {
    this.paintFrom(font === Font.Large ? LARGE_FONT : SMALL_FONT, code, x, y, ink, paper);
  }

  border(colour: Colour): void {
    this.fill(0, 0, SCREEN_WIDTH, 1, colour);
    this.fill(0, SCREEN_HEIGHT - 1, SCREEN_WIDTH, 1, colour);
    this.fill(0, 0, 1, SCREEN_HEIGHT, colour);
    this.fill(SCREEN_WIDTH - 1, 0, 1, SCREEN_HEIGHT, colour);
  }

  /** `bits` is memory from the bitmap's first byte on. */
  bitmap(
    x: number,
    y: number,
    width: number,
    height: number,
    bits: Uint8Array,
    ink: Colour,
    paper: Colour,
  ): void {
    const rowBytes = Math.ceil(width / 8);
    if (height > 0 && rowBytes * height > bits.length) throw new Stop(Cause.Memory);
    const isInk = (dx: number, dy: number): number =>
      bits[dy * rowBytes + (dx >> 3)] & (0x80 >> (dx & 7));
    this.paint(x, y, width, height, ink, paper, isInk);
  }

  sprite(left: number, top: number, number: number, flip: Flip): void {
    if (!this.sprites[number]) return;
    const { width, height, colours, pixels } = this.sprites[number];
    let stretches = 0;
    for (let y = Math.max(top, 0); y < Math.min(top + height, SCREEN_HEIGHT); y++) {
      const row = flip & Flip.Vertical ? top + height - 1 - y : y - top;
      const right = Math.min(left + width, SCREEN_WIDTH);
      // Each stretch without a transparent pixel goes to the panel by itself.
      for (let x = Math.max(left, 0), first = x; x < right; x++) {
        const column = flip & Flip.Horizontal ? left + width - 1 - x : x - left;
        const pixel = pixels[row * width + column];
        const isOpaque = pixel < colours.length;
        if (isOpaque) this.words[y * SCREEN_WIDTH + x] = colours[pixel];
        if (isOpaque && x < right - 1) continue;
        const past = isOpaque ? right : x;
        if (past > first) this.onPaint?.(first, y, past - first, 1, stretches++ > 0);
        first = x + 1;
      }
    }
  }

  private paintFrom(
    sheet: Sheet,
    code: number,
    x: number,
    y: number,
    ink: Colour,
    paper: Colour,
  ): void {
    const rows = sheet.pictures[code - sheet.firstCode] ?? sheet.pictures[0];
    this.paint(x, y, sheet.width, sheet.height, ink, paper, (dx, dy) => (rows[dy] >> dx) & 1);
  }

  private paint(
    left: number,
    top: number,
    width: number,
    height: number,
    ink: Colour,
    paper: Colour,
    isInk: (dx: number, dy: number) => number,
  ): void {
    const inkWord = this.wordOf(ink);
    const paperWord = this.wordOf(paper);
    this.onPaint?.(left, top, width, height);
    const right = Math.min(left + width, SCREEN_WIDTH);
    const bottom = Math.min(top + height, SCREEN_HEIGHT);
    for (let y = Math.max(top, 0); y < bottom; y++) {
      for (let x = Math.max(left, 0); x < right; x++) {
        this.words[y * SCREEN_WIDTH + x] = isInk(x - left, y - top) ? inkWord : paperWord;
      }
    }
  }

  private wordOf(colour: Colour): number {
    if (colour < 0 || colour >= this.palette.length) throw new Stop(`${Cause.Colour} ${colour}`);
    return this.palette[colour];
  }
}
