// Calls and recursion: counts the ways to place six queens.
const SIZE = 6;
const columns = new StaticArray<i32>(SIZE);
let result = 0;

function isSafe(row: i32, column: i32): bool {
  for (let above = 0; above < row; above++) {
    const other = columns[above];
    if (other == column || abs(other - column) == row - above) return false;
  }
  return true;
}

function place(row: i32): i32 {
  if (row == SIZE) return 1;
  let ways = 0;
  for (let column = 0; column < SIZE; column++) {
    if (!isSafe(row, column)) continue;
    columns[row] = column;
    ways += place(row + 1);
  }
  return ways;
}

export function step(): i32 {
  result += place(0);
  return 0;
}

export function draw(): void {}

export function score(): i32 {
  return result;
}
