import { Colour } from "../../../assembly/console/contract.ts";
import { PALETTE_RGB } from "../../../assembly/console/art/palette.ts";

/** Gives the style sheets the console's palette, as --cyan, --dim and so on. */
export function shareColours(): void {
  PALETTE_RGB.forEach((rgb, colour) => {
    const value = `#${rgb.toString(16).padStart(6, "0")}`;
    document.documentElement.style.setProperty(`--${Colour[colour].toLowerCase()}`, value);
  });
}
