// Uses the parts of the language and its library that allocate while they hold other objects.
import { Space } from "rdc-tetris/console/runtime/space";

let count = 0;
const word = (): string => "w" + (++count * 37).toString();
const words = (): string[] => [word(), word(), word()];

class Named {
  name: string = "";
  other: string = "";
}

class Greeter {
  constructor(public name: string = word()) {}
  get loud(): string {
    return this.name + "!";
  }
  greet(other: string = word(), last: string = word()): string {
    return word() + this.name + other + last;
  }
}

class Polite extends Greeter {
  title: string = word();
  greet(other: string = word(), last: string = word()): string {
    return super.greet(other + word(), last) + this.title;
  }
}

function replaced(text: string): string {
  text = text + word();
  return word() + text;
}

function language(): void {
  const named: Named = { name: word(), other: word() };
  const greeter: Greeter = count & 1 ? new Polite() : new Polite(word());
  console.log(named.name + named.other + greeter.greet() + new Greeter().loud + replaced(word()));
  let text = word();
  console.log(text.concat((text = word()) + word()) + text);
  console.log((count ? word() : text) + (word() || text) + new Error(word()).toString());
}

function arrays(): void {
  console.log([words(), words()].flat().join() + [words(), words()].toString());
  console.log(words().reduce((all: string, one: string): string => all + word() + one, word()));
  console.log(words().pop() + words().shift() + words()[1] + words().fill(word(), 1).join(word()));
  const fixed = StaticArray.fromArray(words()).concat(words());
  const mapped = StaticArray.fromArray(fixed).map((one: string): string => one + word());
  console.log(mapped.join() + StaticArray.fromArray(words()).slice(1).join());
}

function bytes(): void {
  const made = Uint8Array.wrap(String.UTF8.encode(word() + "é"))
    .map((byte: u8): u8 => byte + u8(word().length))
    .filter((byte: u8): bool => word().length > 0 && byte > 0);
  console.log(made.slice(1).join() + made.subarray(2).toString());
  console.log(String.UTF8.decode(String.UTF8.encode(word()).slice(1)));
  console.log(new DataView(made.slice().buffer).getUint16(word().length & 1).toString());
}

function texts(): void {
  console.log(word().split("").join(word()) + word().replace("w", word()).padEnd(12, word()));
  console.log(
    words()
      .join(" ")
      .replaceAll(" ", word() + word())
      .split("w")
      .join()
      .toUpperCase(),
  );
}

function tables(): void {
  const map = new Map<string, string>();
  const set = new Set<string>();
  for (let turn = 0; turn < 6; turn++) {
    map.set(word(), word());
    set.add(word());
  }
  console.log(map.keys().join() + map.values().join() + set.values().join());
}

/** The seed 1 collects at every allocation. */
export function start(seed: i32): i32 {
  Space.collectsAlways = seed == 1;
  return 0;
}

export function step(): i32 {
  language();
  arrays();
  bytes();
  texts();
  tables();
  return 0;
}

export function draw(): void {}
