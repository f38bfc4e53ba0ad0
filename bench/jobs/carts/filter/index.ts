// Typed arrays and fields: smooths a sensor's readings with a ring of the last eight.
const WEIGHTS: i32[] = [1, 3, 5, 7, 7, 5, 3, 1];

class Filter {
  private readings: Int16Array = new Int16Array(8);
  private next: i32 = 0;

  add(reading: i32): void {
    this.readings[this.next] = reading;
    this.next = (this.next + 1) & 7;
  }

  smoothed(): i32 {
    let sum = 0;
    for (let i = 0; i < 8; i++) sum += WEIGHTS[i] * this.readings[(this.next + i) & 7];
    return sum >> 5;
  }
}

const filter = new Filter();
let result = 0;

export function step(): i32 {
  for (let time = 0; time < 60; time++) {
    filter.add(((time * 37 + result) & 1023) - 500);
    result += filter.smoothed();
  }
  return 0;
}

export function draw(): void {}

export function score(): i32 {
  return result;
}
