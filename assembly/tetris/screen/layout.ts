// Where things are, in pixels.
import { PICTURE_LEFT, PICTURE_WIDTH } from "../../console/contract";
import { COLUMNS, ROWS } from "../contract";

export const CELL = 7;
export const BOARD_LEFT = 29;
export const BOARD_TOP = 18;
export const BOARD_WIDTH = COLUMNS * CELL;
export const BOARD_HEIGHT = ROWS * CELL;

export const HEADER_HEIGHT = 16;

export const MARGIN_WIDTH = 24;
export const LEFT_MARGIN = PICTURE_LEFT;
export const RIGHT_MARGIN = PICTURE_LEFT + PICTURE_WIDTH - MARGIN_WIDTH;

/** The pause and result panel covers whole rows of the board. */
export const PANEL_FIRST_ROW = 3;
export const PANEL_ROWS = 12;
export const PANEL_TOP = BOARD_TOP + PANEL_FIRST_ROW * CELL;
export const PANEL_HEIGHT = PANEL_ROWS * CELL;
