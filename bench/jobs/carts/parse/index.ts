// Strings: reads the numbers in lines of text from a robot.
const LINES = ["speed 120 -45 300 7", "gains 35 1200 2", "battery 11874", "pose -310 2048 90"];
let result = 0;

function sumOfNumbers(line: string): i32 {
  let sum = 0;
  let value = 0;
  let sign = 1;
  for (let i = 0; i < line.length; i++) {
    const code = line.charCodeAt(i);
    if (code >= 48 && code <= 57) {
      value = value * 10 + code - 48;
    } else if (code == 45) {
      sign = -1;
    } else {
      sum += sign * value;
      value = 0;
      sign = 1;
    }
  }
  return sum + sign * value;
}

export function step(): i32 {
  for (let i = 0; i < 24; i++) {
    const line = LINES[(i + result) & 3];
    if (!line.startsWith("battery")) result += sumOfNumbers(line);
    result++;
  }
  return 0;
}

export function draw(): void {}

export function score(): i32 {
  return result;
}
