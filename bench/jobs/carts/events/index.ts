// Garbage: a queue of events as a linked list, in which each lives for a few turns.
class Event {
  next: Event | null = null;

  constructor(
    public time: i32,
    public value: i32,
  ) {}
}

let oldest = new Event(0, 0);
let newest = oldest;
let now = 0;
let result = 0;

export function step(): i32 {
  for (let i = 0; i < 400; i++) {
    const event = new Event(++now, i ^ 5);
    newest.next = event;
    newest = event;
    while (now - oldest.time > 10) {
      result += oldest.value;
      oldest = oldest.next!;
    }
  }
  return 0;
}

export function draw(): void {}

export function score(): i32 {
  return result;
}
