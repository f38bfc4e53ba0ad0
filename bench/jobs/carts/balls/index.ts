// Fields: moves objects that bounce in a box.
const WIDTH = 128;
const HEIGHT = 160;

class Ball {
  bounces: i32 = 0;

  constructor(
    public x: i32,
    public y: i32,
    public dx: i32,
    public dy: i32,
  ) {}

  move(): void {
    this.x += this.dx;
    this.y += this.dy;
    if (this.x < 0 || this.x >= WIDTH) {
      this.dx = -this.dx;
      this.bounces++;
    }
    if (this.y < 0 || this.y >= HEIGHT) {
      this.dy = -this.dy;
      this.bounces++;
    }
  }
}

const balls: Ball[] = [];
for (let i = 0; i < 12; i++) balls.push(new Ball(i * 10, i * 13, i - 5, 7 - i));
let result = 0;

export function step(): i32 {
  for (let frame = 0; frame < 20; frame++) {
    for (let i = 0; i < balls.length; i++) {
      const ball = balls[i];
      ball.move();
      result += ball.x + ball.y + ball.bounces;
    }
  }
  return 0;
}

export function draw(): void {}

export function score(): i32 {
  return result;
}
