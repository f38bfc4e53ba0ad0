import { LARGE_FONT } from "./art/large-font.ts";
import { PALETTE_RGB } from "./art/palette.ts";
import { CELL_RIM, PATTERNS } from "./art/patterns.ts";
import type { Sheet } from "./art/sheet.ts";
import { SMALL_FONT } from "./art/small-font.ts";
import { Colour, Font, SCREEN_HEIGHT, SCREEN_WIDTH } from "../../assembly/console/contract.ts";
import type { HalImports } from "./calls.ts";
import { blankPicture, type Picture, setPixel } from "./picture.ts";

/** A bitmap's bytes are the host's to find, since a screen knows no memory. */
export type Hal = Omit<HalImports, "bitmap">;

/** The HAL in TypeScript: it paints the pixels that the firmware sends to the 128x160 panel. */
export class Screen implements Hal {
  readonly picture: Picture = blankPicture(SCREEN_WIDTH, SCREEN_HEIGHT);

  fill(x: number, y: number, width: number, height: number, colour: Colour): void {
    this.paint(x, y, width, height, () => colour);
  }

  cell(x: number, y: number, colour: Colour, pattern: number): void {
    this.paintFrom(PATTERNS, pattern, x + CELL_RIM, y + CELL_RIM, colour, Colour.Empty);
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

  private paintFrom(
    sheet: Sheet,
    code: number,
    x: number,
    y: number,
    ink: Colour,
    paper: Colour,
  ): void {
    const rows = sheet.pictures[code - sheet.firstCode] ?? sheet.pictures[0];
    this.paint(x, y, sheet.width, sheet.height, (dx, dy) => ((rows[dy] >> dx) & 1 ? ink : paper));
  }

  private paint(
    x: number,
    y: number,
    width: number,
    height: number,
    colourAt: (dx: number, dy: number) => Colour,
  ): void {
    // A panel would wrap such a window around, so the two hosts would differ.
    const inside = x >= 0 && y >= 0 && x + width <= SCREEN_WIDTH && y + height <= SCREEN_HEIGHT;
    if (!inside || width < 1 || height < 1) {
      throw new RangeError(`The cart drew ${width}x${height} at (${x}, ${y}), off the screen.`);
    }
    for (let dy = 0; dy < height; dy++) {
      for (let dx = 0; dx < width; dx++) {
        setPixel(this.picture, x + dx, y + dy, PALETTE_RGB[colourAt(dx, dy)]);
      }
    }
  }
}
