// The settings in which modules of one panel differ. They are data in an image, so that changing
// them needs no compiler.
import type { Board, Panel } from "./board.ts";

/** Each names what is wrong with the picture, or for `slowSpi` the cure of stray pixels. */
export interface PictureFlags {
  shifted?: boolean;
  swapRedBlue?: boolean;
  upsideDown?: boolean;
  negative?: boolean;
  slowSpi?: boolean;
}

/** The settings lie in the words of the vector table that Arm leaves unused. */
export const PANEL_SETTINGS_OFFSET = 0x1c;

const MADCTL = { pinsAtTop: 0xc0, bgr: 0x08 };
const [INVOFF, INVON] = [0x20, 0x21];

/** The bytes of `PanelSettings` in firmware/drivers/tft.h. */
export function panelSettingsOf(panel: Panel): Uint8Array {
  const { isUpsideDown, rowOffset, upsideDownRowOffset = rowOffset } = panel;
  return Uint8Array.of(
    panel.columnOffset,
    isUpsideDown ? upsideDownRowOffset : rowOffset,
    (isUpsideDown ? 0 : MADCTL.pinsAtTop) | (panel.isBgr ? MADCTL.bgr : 0),
    panel.isInverted ? INVON : INVOFF,
    ...new Uint8Array(Uint32Array.of(panel.spiHz).buffer),
  );
}

function adjusted(panel: Panel, flags: PictureFlags): Panel {
  return {
    ...panel,
    ...(flags.shifted && { columnOffset: 0, rowOffset: 0, upsideDownRowOffset: 0 }),
    ...(flags.swapRedBlue && { isBgr: !panel.isBgr }),
    ...(flags.upsideDown && { isUpsideDown: !panel.isUpsideDown }),
    ...(flags.negative && { isInverted: !panel.isInverted }),
    ...(flags.slowSpi && { spiHz: panel.spiHz / 2 }),
  };
}

/** A copy of a board's `.bin`, with its panel's settings as described but for these flags. */
export function withPictureFlags(image: Uint8Array, board: Board, flags: PictureFlags): Uint8Array {
  const copy = Uint8Array.from(image);
  copy.set(panelSettingsOf(adjusted(board.panel, flags)), PANEL_SETTINGS_OFFSET);
  return copy;
}
