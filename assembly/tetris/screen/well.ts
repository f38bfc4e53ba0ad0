// The board with its piece and ghost: composed afresh, then compared with what is on the screen.
import { Bytes, Colour, fill } from "rdc-tetris/console";
import { COLUMNS } from "../contract";
import { board, FLOOR, MAX_HIDDEN_ROWS, ORIGIN, placeOf, ROW } from "../core/board";
import { drawCell, GHOST } from "../core/draw-cell";
import { game } from "../core/game";
import { shapeOf, stamp } from "../core/piece";
import { rules } from "../core/rules";
import { Rule } from "../declared/modes";
import { Setting } from "../declared/settings";
import { CELLS_PER_PIECE, HAS_HIDDEN_ROWS, WHITE_CELL } from "../declared/tables";
import { hasAdvice } from "../parts/bot/advice";
import { plan } from "../parts/bot/search";
import { settings } from "../settings";
import { slice } from "./boxes";
import { BOARD_LEFT, BOARD_TOP, CELL, PANEL_FIRST_ROW } from "./layout";

// A cell's look is one that `drawCell` takes, or else one of these two.
/** All background. */
const BLANK = 0xfe;
/** Something else lies there, on the rim too. */
const COVERED = 0xff;

// What each takes from a slice, as so many pixels on the wire.
const CELL_PIXELS = 28;
const ROW_PIXELS = 5;
const CHANGED_ROW_PIXELS = 24;

// Both are indexed by place, like the board, but have no memory behind the rows that they never use.
const HIGHEST_STAMP = ORIGIN - (HAS_HIDDEN_ROWS ? MAX_HIDDEN_ROWS * ROW : 0);
const WANTED = memory.data(FLOOR - HIGHEST_STAMP, 4);
const SHOWN = memory.data(FLOOR - ORIGIN, 4);
const wanted = changetype<Bytes>(WANTED - HIGHEST_STAMP);
const shown = changetype<Bytes>(SHOWN - ORIGIN);

@unmanaged
class Well {
  /** The piece that was painted last. */
  shape: Bytes;
  place: i32;
  landing: i32;
  /** The first row that has yet to be compared. */
  nextRow: i32;
  /** Counts the cells that the panel has taken or given back. */
  coverChanges: i32;
}
export const well = changetype<Well>(memory.data(offsetof<Well>(), 4));

export function forgetWell(screenIsClear: bool): void {
  shown.fill(ORIGIN, FLOOR - ORIGIN, screenIsClear ? BLANK : COVERED);
}

/** Paints the piece and its ghost, and takes them from where they were. */
export function drawPiece(panelRows: i32): void {
  compose(panelRows);
  well.nextRow = ORIGIN;
  if (!game.piece) return;
  const shape = shapeOf(game.piece, game.rotation);
  updateShape(shape, game.place);
  updateShape(well.shape, well.place);
  if (rules.has(Rule.Ghost)) {
    updateShape(shape, game.landing);
    updateShape(well.shape, well.landing);
  }
  well.shape = shape;
  well.place = game.place;
  well.landing = game.landing;
}

/** Paints as much of the rest as the slice has room for. */
export function drawStack(): void {
  for (; well.nextRow < FLOOR && slice.pixelsLeft > 0; well.nextRow += ROW) {
    const row = well.nextRow;
    slice.pixelsLeft -= ROW_PIXELS;
    // Most of the board stays as it is, so it is compared four cells at a time.
    const differences =
      (wanted.wordAt(row) ^ shown.wordAt(row)) |
      (wanted.wordAt(row + 4) ^ shown.wordAt(row + 4)) |
      ((wanted.wordAt(row + 8) ^ shown.wordAt(row + 8)) << 16);
    if (!differences) continue;
    for (let place = row; place < row + COLUMNS; place++) {
      if (wanted[place] == shown[place]) continue;
      update(place);
      if (slice.pixelsLeft <= 0) return;
    }
    slice.pixelsLeft -= CHANGED_ROW_PIXELS;
  }
}

function compose(panelRows: i32): void {
  wanted.copy(ORIGIN, board, ORIGIN, FLOOR - ORIGIN);
  if (game.piece) {
    if (rules.has(Rule.Ghost) && settings[Setting.Ghost]) {
      stamp(wanted, game.landing, game.rotation, game.piece + GHOST);
    }
    if (rules.has(Rule.Coach) && settings[Setting.Hint] && hasAdvice()) {
      stamp(wanted, placeOf(plan.x, plan.y - MAX_HIDDEN_ROWS), plan.rotation, WHITE_CELL + GHOST);
    }
    stamp(wanted, game.place, game.rotation, game.piece);
  } else if (rules.has(Rule.Flash) && game.flashMs) {
    for (let rows = game.fullRows, row = FLOOR - ROW; rows; rows >>= 1, row -= ROW) {
      if (rows & 1) wanted.fill(row, COLUMNS, WHITE_CELL);
    }
  }
  if (panelRows) wanted.fill(ORIGIN + PANEL_FIRST_ROW * ROW, panelRows * ROW, COVERED);
}

function updateShape(shape: Bytes, place: i32): void {
  for (let index = 0; index < CELLS_PER_PIECE; index++) {
    const at = place + shape[index];
    if (at >= ORIGIN && wanted[at] != shown[at]) update(at);
  }
}

function update(place: i32): void {
  const look = wanted[place];
  const before = shown[place];
  shown[place] = look;
  if (look == COVERED || before == COVERED) well.coverChanges++;
  if (look == COVERED) return;
  const x = BOARD_LEFT + (place & (ROW - 1)) * CELL;
  const y = BOARD_TOP + (<u32>(place - ORIGIN) / ROW) * CELL;
  slice.pixelsLeft -= CELL_PIXELS;
  if (before == COVERED) {
    slice.pixelsLeft -= CELL * CELL;
    fill(x, y, CELL, CELL, Colour.Background);
  }
  drawCell(x, y, look);
}
