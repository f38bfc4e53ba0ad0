import { Colour } from "../contract.ts";

const DESIGN: Record<Colour, number> = {
  [Colour.Empty]: 0x141820,
  [Colour.Cyan]: 0x00e0f0,
  [Colour.Yellow]: 0xf8e000,
  [Colour.Purple]: 0xb048f0,
  [Colour.Green]: 0x28d838,
  [Colour.Red]: 0xf82828,
  [Colour.Blue]: 0x2860f8,
  [Colour.Orange]: 0xf88800,
  [Colour.Grey]: 0x909090,
  [Colour.Background]: 0x000000,
  [Colour.Frame]: 0x687890,
  [Colour.Panel]: 0x202c48,
  [Colour.Dim]: 0xa0b0c8,
  [Colour.White]: 0xffffff,
  [Colour.PureRed]: 0xff0000,
  [Colour.PureGreen]: 0x00ff00,
  [Colour.PureBlue]: 0x0000ff,
};

/** Each Colour as 0xRRGGBB. */
export const PALETTE_DESIGN: readonly number[] = Object.values(DESIGN);

/** A colour as RGB565, the ST7735's format. */
export function toRgb565(rgb: number): number {
  return ((rgb >> 8) & 0xf800) | ((rgb >> 5) & 0x07e0) | ((rgb >> 3) & 0x001f);
}

/**
 * A colour as the panels show it. Both hold six bits a channel, so its RGB565 is widened to six
 * bits and then to eight; the top six bits of each byte are what the ST7789 is sent.
 */
export function asShown(rgb: number): number {
  const colour = toRgb565(rgb);
  const fiveToSix = (value: number): number => (value << 1) | (value >> 4);
  const channels = [fiveToSix(colour >> 11), (colour >> 5) & 0x3f, fiveToSix(colour & 0x1f)];
  return channels.reduce((shown, six) => (shown << 8) | (six << 2) | (six >> 4), 0);
}

export const PALETTE_565: readonly number[] = PALETTE_DESIGN.map(toRgb565);
export const PALETTE_RGB: readonly number[] = PALETTE_DESIGN.map(asShown);
