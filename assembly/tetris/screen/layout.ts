// Where things are, in pixels.
import { PICTURE_LEFT, PICTURE_WIDTH } from "rdc-tetris/console";
import { COLUMNS, ROWS } from "../contract";

export const CELL = 7;
export const BOARD_LEFT = 29;
export const BOARD_TOP = 18;
export const BOARD_WIDTH = COLUMNS * CELL;
export const BOARD_HEIGHT = ROWS * CELL;

export const FRAME_LEFT = BOARD_LEFT - 1;
export const FRAME_RIGHT = BOARD_LEFT + BOARD_WIDTH;
export const FRAME_TOP = BOARD_TOP - 1;
export const FRAME_BOTTOM = BOARD_TOP + BOARD_HEIGHT;

export const LARGE_LETTER = 8;
export const HUD_HEIGHT = 16;
/** Any more stand in the right margin. */
export const HUD_PREVIEWS = 2;

export const MARGIN_WIDTH = 24;
export const LEFT_MARGIN = PICTURE_LEFT;
export const RIGHT_MARGIN = PICTURE_LEFT + PICTURE_WIDTH - MARGIN_WIDTH;

/** A panel covers whole rows of the board. */
export const PANEL_FIRST_ROW = 3;
export const PANEL_TOP = BOARD_TOP + PANEL_FIRST_ROW * CELL;

export const MENU_ROW_HEIGHT = 16;

/** In a match: the meter of waiting garbage, and to its right the other side's board. */
export const OTHER_LEFT = RIGHT_MARGIN + 2;
export const OTHER_BOTTOM = 103;
export const OTHER_CELL = 2;
