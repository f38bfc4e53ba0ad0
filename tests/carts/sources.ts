// Carts that the tests compile. A comment at a line's end names it, for `marked`.

export const HANG =
  "it hung: a loop or a recursion does not end in the second that the watchdog allows";

export const SHAPES = `
export class Shape { area(): i32 { return 0; } toString(): string { return "shape"; } }
export class Square extends Shape {
  constructor(public side: i32) { super(); }
  area(): i32 { return this.side * this.side; }
  toString(): string { return \`square \${this.side}\`; }
}
`;

/** Its seed chooses the line that it logs. */
export const ORDINARY = `
import { BitStream, digits, randomBetween, seedRandom } from "rdc-tetris/console";
import { Shape, Square } from "./my pärts/shapes";

interface Named { name(): string; }
class Cat implements Named { name(): string { return "cat"; } }
class Dog implements Named { name(): string { return "dog"; } }
class Pair { a: i32 = 0; b: i32 = 0; }

const shapes: Shape[] = [new Shape(), new Square(3)];
const twice = (value: i32): i32 => value * 2;
let choice = 0;
console.log("top");

function fibonacci(n: i32): i32 { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

function lineOf(n: i32): string {
  switch (n) {
    case 1: {
      const list = new Array<i32>();
      for (let i = 0; i < 60; i++) list.push((i * 37) % 61);
      list.sort();
      return list.slice(0, 4).map<i32>((x) => twice(x) - 3).join("|") + " " + list.length.toString();
    }
    case 2: {
      const ages = new Map<string, i32>();
      for (let i = 0; i < 6; i++) ages.set("k" + i.toString(), i * i);
      ages.delete("k0");
      const seen = new Set<i32>();
      seen.add(7).add(7).add(n);
      return \`\${ages.get("k5")} \${ages.has("k0")} \${ages.keys().join("")} \${seen.size}\`;
    }
    case 3: {
      const pets: Named[] = [new Cat(), new Dog()];
      return \`\${shapes[0]} \${shapes[1]} \${shapes[n - 2].area()} \${pets[n - 2].name()} \${shapes[1] instanceof Square}\`;
    }
    case 4:
      return \`\${i32.MIN_VALUE + n - 4} \${<u32>-n} \${(n * 64 - 1).toString(16)} \${(-n).toString(2)} \${n - 4}\`;
    case 5: {
      const words = " Up, down ".trim().split(", ");
      return words[0].toUpperCase() + words[0].toLowerCase() + words[1].padStart(6, "*") + "ab".repeat(n - 3) +
        "x-y".replace("-", "+") + (I32.parseInt("41") + 1).toString() + String.fromCharCode(60 + n) + "é";
    }
    case 6: {
      const bytes = new Uint8Array(8).fill(<u8>n);
      const pairs = [new Pair(), new Pair()];
      memory.copy(changetype<usize>(pairs[1]), bytes.dataStart, 8);
      const sum = [1, 2, 3, 4].filter((x) => x > 1).reduce((total, x) => total + x, 0);
      const order = ["b", "c", "a"].sort().reverse();
      order.splice(1, 1);
      return \`\${pairs[1].b.toString(16)} \${sum} \${order.join("")} \${fibonacci(n * 2)}\`;
    }
    case 7: {
      const block = memory.data(12, 4);
      const stream = BitStream.shared;
      stream.beginWriting(block, 12);
      stream.bits(5, 3); stream.bits(-2, 32); stream.bits(99, 4);
      stream.beginReading(block, 5);
      return \`\${stream.bits(0, 3)} \${stream.bits(0, 32)} \${stream.bits(0, 4)} \${stream.bits(7, 8)}\` + digits(-45, 5);
    }
  }
  seedRandom(n);
  let seen = 0;
  for (let i = 0; i < 30; i++) seen |= 1 << randomBetween(2, 4);
  return seen.toString(2);
}

export function start(seed: i32): i32 {
  choice = seed;
  return 0;
}
export function step(): i32 {
  console.log(lineOf(choice));
  return 0;
}
export function draw(): void {}
`;

export const ORDINARY_LINES = [
  "-3|-1|1|3 60",
  "25 false k1k2k3k4k5 2",
  "shape square 3 9 dog true",
  "-2147483648 4294967292 ff -100 0",
  "UPup**downababx+y42Aé",
  "6060606 9 ca 144",
  "5 -2 15 7  -45",
  "11100",
];

/** The byte that it receives chooses how it goes wrong, in the next step. */
export const FAULTY = `
import { bitmap, Colour, fill, text } from "rdc-tetris/console";

const list = [1, 2, 3];
let choice = 0;
let none: ((value: i32) => i32) | null = null;

function check(value: i32): void {
  if (value > 3) throw new Error("too big"); // throw
}

function depth(n: i32): i32 {
  return n < 0 ? 0 : depth(n + 1) ^ depth(n + 2); // recursion
}

function fibonacci(n: i32): i32 {
  return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); // fibonacci
}

export function score(): i32 {
  return 1 / (choice - 19); // score
}

export function receive(byte: i32): void {
  choice = byte;
}

export function step(inputs: i32): i32 {
  if (choice == 1) store<i32>(50_000 + inputs, 1); // store
  if (choice == 2) list[0] = 100 / inputs; // division
  if (choice == 3) list[0] = list[choice]; // index
  if (choice == 4) check(choice + inputs);
  if (choice == 5) fill(0, 0, 1, 1, inputs - 1); // negative
  if (choice == 6) list[1] = depth(inputs);
  if (choice == 7) fill(0, 0, 1, 1, 17); // colour
  if (choice == 8) memory.fill(inputs - 8, 0, 40); // fill
  if (choice == 9) while (load<i32>(inputs) == 0) list[2] = 0; // loop
  if (choice == 10) list[0] = none!(1); // null
  if (choice == 11) bitmap(0, 0, 8, 8, 60_000, 1, 2); // bitmap
  if (choice == 12) check(list[0]);
  if (choice == 13) list[0] = i32.MIN_VALUE / (inputs - 1); // overflow
  if (choice == 14) while (true) draw(); // endless
  if (choice == 15) list[0] = fibonacci(50);
  if (choice == 16) list[0] = changetype<() => i32>(inputs)(); // function
  if (choice == 17) for (let i = 0; i < 4_000_000; i++) store<i32>(0, load<i32>(0) * 31 + i / 7); // slow
  if (choice == 18) {
    for (let i = 0; i < 8; i++) console.log("a line that takes the wire 4 ms to carry");
    console.assert(inputs > 0, "asserted");
    choice = 0;
  }
  return 0;
}

export function draw(): void {
  for (let line = 0; line < 2; line++) text(8, 8 + 16 * line, "Fine", Colour.Green);
}
`;

export const FAULTS: [choice: number, mark: string, cause: string][] = [
  [1, "store", "out of bounds memory access"],
  [2, "division", "integer divide by zero"],
  [3, "index", "Index out of range"],
  [4, "throw", "too big"],

  [6, "recursion", "stack overflow"],
  [7, "colour", "no such colour 17"],
  [5, "negative", "no such colour -1"],
  [8, "fill", "out of bounds memory access"],
  [9, "loop", HANG],
  [10, "null", "Unexpected 'null' (not assigned or failed cast)"],
  [11, "bitmap", "out of bounds memory access"],
  [13, "overflow", "integer overflow"],
  [14, "endless", HANG],
  [15, "fibonacci", HANG],
  [16, "function", "call of a null or mismatched function"],
];
