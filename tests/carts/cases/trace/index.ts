export function step(): i32 {
  return 0;
}

export function draw(): void {
  trace("drawn");
}
