export interface Picture {
  width: number;
  height: number;
  /** Red, green, blue and alpha, row by row from the top. */
  rgba: Uint8ClampedArray<ArrayBuffer>;
}

export function blankPicture(width: number, height: number): Picture {
  return { width, height, rgba: new Uint8ClampedArray(width * height * 4) };
}

/** A pixel as 0xRRGGBB. */
export function pixelAt({ width, rgba }: Picture, x: number, y: number): number {
  const at = (y * width + x) * 4;
  return (rgba[at] << 16) | (rgba[at + 1] << 8) | rgba[at + 2];
}

export function setPixel({ width, rgba }: Picture, x: number, y: number, rgb: number): void {
  const at = (y * width + x) * 4;
  rgba[at] = rgb >> 16;
  rgba[at + 1] = (rgb >> 8) & 0xff;
  rgba[at + 2] = rgb & 0xff;
  rgba[at + 3] = 0xff;
}

/** The given columns of a picture, all of them by default, with each pixel `scale` times as wide. */
export function enlarge(picture: Picture, scale: number, left = 0, width = picture.width): Picture {
  const large = blankPicture(width * scale, picture.height * scale);
  for (let y = 0; y < large.height; y++) {
    for (let x = 0; x < large.width; x++) {
      setPixel(large, x, y, pixelAt(picture, left + Math.floor(x / scale), Math.floor(y / scale)));
    }
  }
  return large;
}
