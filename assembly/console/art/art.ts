import { PALETTE_DESIGN } from "./palette.ts";
import { PATTERNS } from "./patterns.ts";

/** A picture from a PNG file. */
export interface SpriteArt {
  /** Its path in the cart's folder. */
  file: string;
  width: number;
  height: number;
  /** Each as 0xRRGGBB. */
  colours: readonly number[];
  /** Row by row, as places in `colours`. The place after the last is transparent. */
  pixels: readonly number[];
}

/** What a cart may bring of its own. */
export interface Art {
  /** Each colour as 0xRRGGBB, before a panel rounds it. */
  palette: readonly number[];
  /** Each 5x5 block as five rows; bit 0 is the leftmost pixel. */
  patterns: readonly (readonly number[])[];
  sprites?: readonly SpriteArt[];
}

export const DEFAULT_ART: Art = { palette: PALETTE_DESIGN, patterns: PATTERNS.pictures };
