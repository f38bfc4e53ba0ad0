// Snake. Buttons 6 and 7 turn left and right, and the left stick points the way.
import { box, Buttons, cell, clear, Colour, digits, Input, Pattern } from "rdc-tetris/console";
import { randomBelow, redraw, Report, seedRandom, stored, text } from "rdc-tetris/console";
import { Timer, wasAt } from "rdc-tetris/console";

const CELL = 7;
const COLUMNS = 16;
const ROWS = 19;
const LEFT = 8;
const TOP = 23;
const MOVE_MS = 160;

@stored
class Saved {
  // Snake 1.0 kept it at the start of a block of its own.
  @wasAt(0) static best: i32 = 0;
}

/** A place is x + y * COLUMNS. The head comes first. */
const body = new Array<i32>();
/** The places that changed since the last draw. With none, it paints everything. */
const changed = new Array<i32>();
const pace = new Timer();
let food = 0;
let dx = 0;
let dy = 0;
let isOver: bool = false;

export function start(seed: i32): void {
  seedRandom(seed);
  newGame();
}

export function score(): i32 {
  return body.length - 1;
}

export function sticks(x: i32, y: i32): void {
  if (max(abs(x), abs(y)) < 50) return;
  if (abs(x) > abs(y)) head(x > 0 ? 1 : -1, 0);
  else head(0, y > 0 ? -1 : 1);
}

export function step(): i32 {
  if (isOver) {
    if (Buttons.pressed) newGame();
    return 0;
  }
  if (Buttons.pressed & (Input.Button6 | Input.Left)) head(dy, -dx);
  if (Buttons.pressed & (Input.Button7 | Input.Right)) head(-dy, dx);
  if (pace.every(MOVE_MS)) move();
  return isOver ? Report.GameOver : 0;
}

function newGame(): void {
  body.length = changed.length = 0;
  body.push(3 + 9 * COLUMNS);
  dx = 1;
  dy = 0;
  isOver = false;
  pace.restart();
  placeFood();
  redraw();
}

function head(x: i32, y: i32): void {
  if (body.length > 1 && body[0] + x + y * COLUMNS == body[1]) return;
  dx = x;
  dy = y;
}

function placeFood(): void {
  do food = randomBelow(COLUMNS * ROWS);
  while (body.includes(food));
}

function move(): void {
  const x = (body[0] % COLUMNS) + dx;
  const y = body[0] / COLUMNS + dy;
  const place = x + y * COLUMNS;
  const isOutside = x < 0 || x >= COLUMNS || y < 0 || y >= ROWS;
  isOver = isOutside || body.includes(place) || body.length == COLUMNS * ROWS - 1;
  changed.push(isOver ? body[0] : place);
  redraw();
  if (isOver) return;

  body.unshift(place);
  if (place == food) placeFood();
  else changed.push(body.pop());
  Saved.best = max(Saved.best, score());
}

function drawPlace(place: i32): void {
  const colour = body.includes(place) ? Colour.Green : place == food ? Colour.Red : Colour.Empty;
  cell(LEFT + (place % COLUMNS) * CELL, TOP + (place / COLUMNS) * CELL, colour, Pattern.Solid);
}

export function draw(): void {
  if (!changed.length) {
    clear();
    box(LEFT - 1, TOP - 1, COLUMNS * CELL + 2, ROWS * CELL + 2, Colour.Frame);
    for (let place = 0; place < COLUMNS * ROWS; place++) drawPlace(place);
  }
  while (changed.length) drawPlace(changed.pop());
  drawPlace(food);
  text(LEFT, 3, digits(score(), 3));
  text(text(56, 3, "Best", Colour.Dim), 3, digits(Saved.best, 4), Colour.Yellow);
  if (isOver) text(24, 80, "Game over!", Colour.White, Colour.Panel);
}
