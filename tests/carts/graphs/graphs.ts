// Changes a random graph of objects in every way that the language has to hold one. It is also
// TypeScript that Node can run, and so gives the sums that a collector must not change.

let state: i32 = 1;
function below(limit: i32): i32 {
  state = (state * 1103 + 12345) % 1000003;
  return (state >> 4) % limit;
}

function mix(sum: i32, value: i32): i32 {
  return (sum * 31 + value) % 1000003;
}

function sumOfText(text: string): i32 {
  let sum = text.length;
  for (let at = 0; at < text.length; at++) sum = mix(sum, text.charCodeAt(at));
  return sum;
}

let visit = 0;

class Thing {
  name: string = "t" + below(1000).toString();
  left: Thing | null = null;
  right: Thing | null = null;
  seen: i32 = 0;

  own(): i32 {
    return sumOfText(this.name);
  }
}

class Bag extends Thing {
  items: Thing[] = [new Thing()];
  bytes: Uint8Array = new Uint8Array(4 + below(40)).fill(below(200)).subarray(2);

  own(): i32 {
    let sum = mix(this.bytes.length, this.bytes[1]);
    for (let at = 0; at < this.items.length; at++) sum = mix(sum, sumOf(this.items[at]));
    return sum;
  }
}

class Pair extends Thing {
  constructor(first: Thing, second: Thing) {
    super();
    this.left = first;
    this.right = second;
  }
}

function sumOf(thing: Thing | null): i32 {
  if (!thing || thing.seen == visit) return 7;
  thing.seen = visit;
  return mix(mix(thing.own(), sumOf(thing.left)), sumOf(thing.right));
}

function tree(depth: i32): Thing {
  if (depth == 0) return new Thing();
  const first = tree(depth - 1);
  return below(3) ? new Pair(first, tree(depth - 1)) : first;
}

const SLOTS = 4;
const slots: Thing[] = [new Thing(), new Thing(), new Thing(), new Thing()];
/** Static data, which comes to point into the heap. */
const words: string[] = ["one", "two", "three"];
const byName = new Map<string, Thing>();
const chosen = new Set<Thing>();
let bag = new Bag();

function any(): Thing {
  return below(4) ? slots[below(SLOTS)] : bag;
}

function replaceBag(old: Bag): i32 {
  bag = new Bag();
  return new Thing().own() + old.bytes.length;
}

function change(): i32 {
  const slot = below(SLOTS);
  const word = below(3);
  const kind = below(15);
  if (kind < 2) slots[slot] = new Thing();
  else if (kind == 2) slots[slot] = tree(2);
  else if (kind == 3) slots[slot].left = any();
  else if (kind == 4) slots[slot].right = new Pair(new Thing(), any());
  else if (kind == 5) bag.items.push(new Thing());
  else if (kind == 6) return replaceBag(bag);
  else if (kind == 7) words[word] = `${any().name}-${new Thing().name},${below(99)}`;
  else if (kind == 8) words[word] = words[word].split("-").reverse().join("+").slice(1, 12);
  else if (kind == 9)
    words[word] = words[word].replaceAll("t", "<t>").slice(0, 9).padStart(10, "x");
  else if (kind == 10) byName.set("k" + below(4).toString(), new Thing());
  else if (kind == 11) byName.delete("k" + below(4).toString());
  else if (kind == 12) chosen.add(any());
  else if (kind == 13) {
    bag.items = bag.items
      .concat([new Thing(), new Thing(), new Thing()])
      .map((item: Thing): Thing => (below(2) ? item : new Thing()))
      .filter((item: Thing): bool => (item.name + "!").length > 3);
  } else {
    const fresh = [new Thing(), new Thing(), new Thing(), new Thing()];
    fresh.sort((a: Thing, b: Thing): i32 => sumOfText(a.name + "s") - sumOfText(b.name + "s"));
    bag.items = fresh.splice(1, 3);
  }
  return 0;
}

let total = 0;

export function begin(seed: i32): void {
  state = seed;
}

export function step(): i32 {
  // Nothing else limits the graph's size.
  if (below(12) == 0 || chosen.size > 2) {
    for (let slot = 0; slot < SLOTS; slot++) slots[slot].right = null;
    bag.items = bag.items.slice(-2);
    chosen.clear();
  }
  let sum = change();
  visit++;
  for (let slot = 0; slot < SLOTS; slot++) sum = mix(sum, sumOf(slots[slot]));
  for (let key = 0; key < 4; key++) {
    if (byName.has(`k${key}`)) sum = mix(sum, sumOf(byName.get(`k${key}`)));
  }
  total = mix(mix(mix(total, sum), sumOf(bag)), sumOfText(words.join("/")) + chosen.size);
  return 0;
}

export function score(): i32 {
  return total;
}
