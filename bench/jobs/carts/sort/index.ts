// Arrays: fills an i32[], sorts it by insertion and adds it up.
const values: i32[] = new Array<i32>(40);
let seed = 1;
let result = 0;

function sort(list: i32[]): void {
  for (let i = 1; i < list.length; i++) {
    const value = list[i];
    let j = i - 1;
    while (j >= 0 && list[j] > value) {
      list[j + 1] = list[j];
      j--;
    }
    list[j + 1] = value;
  }
}

export function step(): i32 {
  for (let i = 0; i < values.length; i++) {
    seed = (seed * 75 + 74) & 0xffff;
    values[i] = seed;
  }
  sort(values);
  for (let i = 0; i < values.length; i++) result += values[i] * i;
  return 0;
}

export function draw(): void {}

export function score(): i32 {
  return result;
}
