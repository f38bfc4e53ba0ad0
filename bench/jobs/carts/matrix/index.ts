// Arrays of arrays: multiplies two matrices.
const SIZE = 7;

function matrixOf(start: i32): i32[][] {
  const rows: i32[][] = [];
  for (let i = 0; i < SIZE; i++) {
    const row: i32[] = [];
    for (let j = 0; j < SIZE; j++) row.push(start + i * 3 - j);
    rows.push(row);
  }
  return rows;
}

function multiply(a: i32[][], b: i32[][], product: i32[][]): void {
  for (let i = 0; i < SIZE; i++) {
    for (let j = 0; j < SIZE; j++) {
      let sum = 0;
      for (let k = 0; k < SIZE; k++) sum += a[i][k] * b[k][j];
      product[i][j] = sum & 0xff;
    }
  }
}

const first = matrixOf(1);
const second = matrixOf(5);
const third = matrixOf(0);
let result = 0;

export function step(): i32 {
  multiply(first, second, third);
  multiply(third, second, first);
  for (let i = 0; i < SIZE; i++) result += first[i][i];
  return 0;
}

export function draw(): void {}

export function score(): i32 {
  return result;
}
