// Calls: turns stick positions into the speeds of two wheels.
let result = 0;

function clamp(value: i32, low: i32, high: i32): i32 {
  if (value < low) return low;
  if (value > high) return high;
  return value;
}

function deadBand(value: i32, width: i32): i32 {
  if (value > width) return value - width;
  if (value < -width) return value + width;
  return 0;
}

function curve(value: i32): i32 {
  return (value * abs(value)) / 64;
}

function wheel(forward: i32, turn: i32): i32 {
  return clamp(curve(deadBand(forward, 8)) + curve(deadBand(turn, 12)), -100, 100);
}

export function step(): i32 {
  const drift = result & 7;
  for (let y = -100; y <= 100; y += 20) {
    for (let x = -100; x <= 100; x += 20) {
      result += 3 * wheel(y + drift, x) + wheel(y, drift - x) + 1;
    }
  }
  return 0;
}

export function draw(): void {}

export function score(): i32 {
  return result;
}
