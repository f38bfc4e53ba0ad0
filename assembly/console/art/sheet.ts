/** Equally sized one-bit pictures, numbered from `firstCode`. */
export interface Sheet {
  width: number;
  height: number;
  firstCode: number;
  /** One number for each pixel row of each picture; bit 0 is the leftmost pixel. */
  pictures: readonly (readonly number[])[];
}

/**
 * Reads pictures drawn with `#` and `.`: side by side with a space between them, in bands with an
 * empty line between them. Each is set `top` rows down in a box of the given size.
 */
export function readSheet(box: Omit<Sheet, "pictures">, top: number, drawing: string): Sheet {
  const toBits = (pixels: string): number =>
    [...pixels].reduce((bits, pixel, x) => (pixel === "#" ? bits | (1 << x) : bits), 0);
  const pictures = drawing
    .trim()
    .split("\n\n")
    .flatMap((band) => {
      const lines = band.split("\n").map((line) => line.split(" "));
      return lines[0].map((_, column) =>
        Array.from({ length: box.height }, (_, y) => toBits(lines[y - top]?.[column] ?? "")),
      );
    });
  return { ...box, pictures };
}
