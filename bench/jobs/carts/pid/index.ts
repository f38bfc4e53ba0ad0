// Floats: a PID loop in f64 that holds a modelled motor at a speed.
const DT = 0.01;

class Pid {
  integral: f64 = 0;
  lastError: f64 = 0;

  constructor(
    public kp: f64,
    public ki: f64,
    public kd: f64,
  ) {}

  update(error: f64): f64 {
    this.integral += error * DT;
    const change = (error - this.lastError) / DT;
    this.lastError = error;
    const output = this.kp * error + this.ki * this.integral + this.kd * change;
    if (output > 12) return 12;
    if (output < -12) return -12;
    return output;
  }
}

const pid = new Pid(0.35, 1.2, 0.002);
let speed = 0.0;
let target = 55.5;
let result = 0;

export function step(): i32 {
  for (let i = 0; i < 50; i++) {
    const volts = pid.update(target - speed);
    speed += (volts * 42.5 - speed * 3.1) * DT;
  }
  target = 90.25 - target;
  result += <i32>(speed * 1e6);
  return 0;
}

export function draw(): void {}

export function score(): i32 {
  return result;
}
