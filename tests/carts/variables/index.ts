// A variable of every kind. Each step with Button1 down changes them all.
/* eslint-disable prefer-const, no-loss-of-precision, @typescript-eslint/no-unused-vars */
import { Input } from "rdc-tetris/console";
import { dig } from "./other";

enum Phase {
  Idle,
  Running = 5,
}
const enum Side {
  Left = -1,
  Right = 1,
}

class Point {
  x: f32 = 0.5;
  side: Side = Side.Left;
}

class Ball extends Point {
  bounces: u8 = 250;
  next: Ball | null = null;
}

class Saved {
  static best: i32 = 1;
}

const LIMIT = 3;
let neverChanged: f64 = 2.5;
let count = 0;
let small: i8 = -126;
let large: i64 = -9007199254740993;
let unsigned: u32 = 0xfffffff0;
let speed: f32 = 0;
let angle = 0.0;
let isOn = false;
let phase = Phase.Idle;
let label = "none";
let neverRead = 0;
export let kept = 0;
const ball = new Ball();
const axes: StaticArray<i16> = [0, -1];
const phases: Phase[] = [];
const bytes = new Uint8Array(20);
const scores = new Map<i32, i32>();

export function step(inputs: i32): i32 {
  if (!(inputs & Input.Button1)) return 0;
  count += LIMIT;
  Saved.best += count;
  small--;
  large *= 2;
  unsigned++;
  speed += 0.1;
  angle += neverChanged / 7.5;
  isOn = !isOn;
  phase = phase == Phase.Idle ? Phase.Running : Phase.Idle;
  label = label.length ? `é ${count}` : "";
  neverRead = kept = inputs;
  ball.bounces++;
  ball.next = ball;
  ball.side = Side.Right;
  axes[0] -= 300;
  phases.push(phase);
  bytes[19]++;
  scores.set(1, count);
  dig();
  return 0;
}

export function draw(): void {}
