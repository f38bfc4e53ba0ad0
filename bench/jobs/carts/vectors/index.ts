// Garbage: sums of vectors, each of which is a new object.
class Vector {
  constructor(
    public x: i32,
    public y: i32,
  ) {}

  plus(other: Vector): Vector {
    return new Vector(this.x + other.x, this.y + other.y);
  }
}

let result = 0;

export function step(): i32 {
  let position = new Vector(result & 15, 0);
  for (let i = 0; i < 300; i++) position = position.plus(new Vector(i & 3, i - 100));
  result += position.x + position.y;
  return 0;
}

export function draw(): void {}

export function score(): i32 {
  return result;
}
