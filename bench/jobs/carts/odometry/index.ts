// Floats: follows a robot's place from the turns of its wheels, in f32.
const WHEEL_BASE: f32 = 0.32;
const METRES_A_TICK: f32 = 0.0004;

let x: f32 = 0;
let y: f32 = 0;
let cos: f32 = 1;
let sin: f32 = 0;
let result = 0;

function advance(leftTicks: i32, rightTicks: i32): void {
  const left = <f32>leftTicks * METRES_A_TICK;
  const right = <f32>rightTicks * METRES_A_TICK;
  const distance = (left + right) * 0.5;
  const turn = (right - left) / WHEEL_BASE;
  x += distance * cos;
  y += distance * sin;
  cos -= turn * sin;
  sin += turn * cos;
}

export function step(): i32 {
  for (let i = 0; i < 50; i++) advance(20 + (i & 7), 31 - (i & 3));
  result += <i32>(x * 10000) + <i32>(y * 10000);
  return 0;
}

export function draw(): void {}

export function score(): i32 {
  return result;
}
