import type { Panel } from "../../../boards/board.ts";

/** What a display module is, whatever the firmware believes it to be. */
export interface PanelModel {
  ramWidth: number;
  ramHeight: number;
  /** Where the glass begins in that RAM, with the pins at the top. */
  left: number;
  top: number;
  /** How much further down the rows begin with the pins at the bottom, by the team's driver. */
  upsideDownShift: number;
  maxHz: number;
  /** The glass shows true colours only with inversion on. */
  isInverted: boolean;
  /** How many parameters each command takes that sets voltages or timing. They change no pixel. */
  tuning: Readonly<Record<number, number>>;
}

// prettier-ignore
export const PANEL_MODELS: Record<Panel["controller"], PanelModel> = {
  ST7735: {
    ramWidth: 132, ramHeight: 162, left: 2, top: 1, upsideDownShift: 1,
    maxHz: 15e6, isInverted: false,
    tuning: {
      0xb1: 3, 0xb2: 3, 0xb3: 6, 0xb4: 1, 0xc0: 3, 0xc1: 1, 0xc2: 2, 0xc3: 2, 0xc4: 2, 0xc5: 1,
      0xe0: 16, 0xe1: 16, 0xf0: 1, 0xf6: 1,
    },
  },
  ST7789: {
    ramWidth: 240, ramHeight: 320, left: 0, top: 0, upsideDownShift: 0,
    maxHz: 62.5e6, isInverted: true,
    tuning: {
      0xb2: 5, 0xb7: 1, 0xbb: 1, 0xc0: 1, 0xc2: 1, 0xc3: 1, 0xc4: 1, 0xc6: 1, 0xd0: 2,
      0xe0: 14, 0xe1: 14, 0xe7: 1,
    },
  },
};
