import type { PictureFlags } from "../boards/picture-flags.ts";

/** What each picture flag is for: the page's switches and the command's flags. */
export const SYMPTOMS: Readonly<Record<keyof PictureFlags, { name: string; looks: string }>> = {
  shifted: { name: "Shifted", looks: "A side is cut off, with noise opposite" },
  swapRedBlue: { name: "Red and blue swapped", looks: "The self-test's red bar is blue" },
  upsideDown: { name: "Upside down", looks: "The panel is mounted the other way round" },
  negative: { name: "Negative", looks: "The background is white, not black" },
  slowSpi: { name: "Stray pixels", looks: "The SPI clock is too fast for the wiring" },
};

export const PICTURE_FLAG_NAMES = Object.keys(SYMPTOMS) as (keyof PictureFlags)[];
