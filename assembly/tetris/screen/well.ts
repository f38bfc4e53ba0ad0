// The board with its piece and ghost: composed afresh, then compared with what is on the screen.
import { Bytes } from "../../console/arrays";
import { Colour, Pattern } from "../../console/contract";
import { COLUMNS, Piece, Setting } from "../contract";
import { board, FLOOR, isFull, MAX_HIDDEN_ROWS, ORIGIN, ROW } from "../engine/board";
import { game } from "../engine/game";
import { Rule, rules } from "../engine/modes";
import { stamp } from "../engine/piece";
import { cell, fill } from "../../console/hal";
import { settings } from "../settings";
import { BOARD_HEIGHT, BOARD_LEFT, BOARD_TOP, BOARD_WIDTH, CELL } from "./layout";
import { PANEL_FIRST_ROW, PANEL_ROWS } from "./layout";

// A cell's look is a Colour, with this bit for a ghost, or else UNSEEN.
const GHOST = 0x20;
const UNSEEN = 0xff;

// Both are indexed by place, like the board, but have no memory behind the rows that they never use.
const HIGHEST_STAMP = ORIGIN - MAX_HIDDEN_ROWS * ROW;
const wanted = changetype<Bytes>(memory.data(FLOOR - HIGHEST_STAMP, 4) - HIGHEST_STAMP);
const shown = changetype<Bytes>(memory.data(FLOOR - ORIGIN, 4) - ORIGIN);

/** For a screen that has just been cleared. */
export function drawFrame(): void {
  fill(BOARD_LEFT - 1, BOARD_TOP - 1, BOARD_WIDTH + 2, 1, Colour.Frame);
  fill(BOARD_LEFT - 1, BOARD_TOP + BOARD_HEIGHT, BOARD_WIDTH + 2, 1, Colour.Frame);
  fill(BOARD_LEFT - 1, BOARD_TOP, 1, BOARD_HEIGHT, Colour.Frame);
  fill(BOARD_LEFT + BOARD_WIDTH, BOARD_TOP, 1, BOARD_HEIGHT, Colour.Frame);
  shown.fill(ORIGIN, FLOOR - ORIGIN, UNSEEN);
}

export function drawWell(underPanel: bool): void {
  compose(underPanel);
  // Most of the board stays as it is, so it is compared four cells at a time.
  for (let place = ORIGIN; place < FLOOR; place += 4) {
    if (wanted.wordAt(place) != shown.wordAt(place)) updateFourCells(place);
  }
}

function compose(underPanel: bool): void {
  wanted.copy(ORIGIN, board, ORIGIN, FLOOR - ORIGIN);
  if (game.piece) {
    const hasGhost = rules.flags & Rule.Ghost && settings[Setting.Ghost];
    if (hasGhost) stamp(wanted, game.landing, game.piece | GHOST);
    stamp(wanted, game.place, game.piece);
  } else if (game.flashMs) {
    for (let row = ORIGIN; row < FLOOR; row += ROW) {
      if (isFull(row)) wanted.fill(row, COLUMNS, Colour.White);
    }
  }
  if (underPanel) wanted.fill(ORIGIN + PANEL_FIRST_ROW * ROW, PANEL_ROWS * ROW, UNSEEN);
}

function updateFourCells(first: i32): void {
  for (let place = first; place < first + 4; place++) {
    const look = wanted[place];
    if (look == shown[place]) continue;
    shown[place] = look;
    const x = place & (ROW - 1);
    if (x >= COLUMNS || look == UNSEEN) continue;
    const y = <u32>(place - ORIGIN) / ROW;
    drawCell(BOARD_LEFT + x * CELL, BOARD_TOP + y * CELL, look);
  }
}

export function drawCell(x: i32, y: i32, look: i32): void {
  const ownPattern = look <= Piece.L && settings[Setting.Patterns] ? look : Pattern.Solid;
  cell(x, y, look & ~GHOST, look & GHOST ? Pattern.Outline : ownPattern);
}
