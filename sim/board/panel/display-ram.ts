import { blankPicture, type Picture, setPixel } from "../../console/picture.ts";
import type { PanelModel } from "./models.ts";

/** A pixel is six bits each of red, green and blue, with this bit until it is first written. */
export const UNWRITTEN = 1 << 18;
export const WHITE = UNWRITTEN - 1;

export const MADCTL = { MY: 0x80, MX: 0x40, MV: 0x20, BGR: 0x08 } as const;

export interface Size {
  width: number;
  height: number;
}

/** Where a column and row address lie. The RAM is kept as seen with the pins at the top. */
export function indexOf(model: PanelModel, madctl: number, column: number, row: number): number {
  const across = madctl & MADCTL.MV ? row : column;
  const down = madctl & MADCTL.MV ? column : row;
  const x = madctl & MADCTL.MX ? across : model.ramWidth - 1 - across;
  const { ramHeight, upsideDownShift } = model;
  const y = madctl & MADCTL.MY ? down : (ramHeight - 1 - down + upsideDownShift) % ramHeight;
  return y * model.ramWidth + x;
}

export function fromRgb565(value: number): number {
  const widen = (five: number): number => (five << 1) | (five >> 4);
  return (widen(value >> 11) << 12) | ((value & 0x07e0) << 1) | widen(value & 0x1f);
}

export function fromThreeBytes(value: number): number {
  return ((value >> 6) & 0x3f000) | ((value >> 4) & 0xfc0) | ((value >> 2) & 0x3f);
}

export function swapRedAndBlue(pixel: number): number {
  return ((pixel & 0x3f) << 12) | (pixel & 0xfc0) | ((pixel >> 12) & 0x3f);
}

export function hasUnwrittenOnGlass(ram: Uint32Array, model: PanelModel, glass: Size): boolean {
  for (let y = 0; y < glass.height; y++) {
    const start = (model.top + y) * model.ramWidth + model.left;
    if (ram.subarray(start, start + glass.width).some((pixel) => pixel & UNWRITTEN)) return true;
  }
  return false;
}

export function colourOnGlass(
  model: PanelModel,
  x: number,
  y: number,
  shown: (index: number) => number,
): number {
  const pixel = shown((model.top + y) * model.ramWidth + model.left + x);
  const rgb = ((pixel & 0x3f000) << 6) | ((pixel & 0xfc0) << 4) | ((pixel & 0x3f) << 2);
  return rgb | ((rgb >> 6) & 0x030303);
}

/** The glass, given the pixel that it shows for each index of the RAM. */
export function render(model: PanelModel, glass: Size, shown: (index: number) => number): Picture {
  const picture = blankPicture(glass.width, glass.height);
  for (let y = 0; y < glass.height; y++) {
    for (let x = 0; x < glass.width; x++)
      setPixel(picture, x, y, colourOnGlass(model, x, y, shown));
  }
  return picture;
}
