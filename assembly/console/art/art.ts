import { PALETTE_DESIGN } from "./palette.ts";
import { PATTERNS } from "./patterns.ts";

/** What a cart may bring of its own. */
export interface Art {
  /** Each colour as 0xRRGGBB, before a panel rounds it. */
  palette: readonly number[];
  /** Each 5x5 block as five rows; bit 0 is the leftmost pixel. */
  patterns: readonly (readonly number[])[];
}

export const DEFAULT_ART: Art = { palette: PALETTE_DESIGN, patterns: PATTERNS.pictures };
