// The heap, the count of the stack, and the functions that take the place of AssemblyScript's.
import { beforeAll, expect, test } from "vitest";
import { Subject } from "../../cli/run/subject.ts";
import { HOSTS, play } from "./hosts.ts";
import { cartWith } from "./support.ts";

const SOURCE = `
let choice = 0;
let compared = 0;

// It returns from inside a loop, so the optimiser has to keep the \`return\`.
function search(depth: i32): i32 {
  for (let turn = 0; turn < choice; turn++) {
    if (depth == 0) return turn + 1;
    if (search(depth - 1) > turn) return depth;
  }
  return 0;
}

let phase = (n: i32): i32 => n + 1;
function leave(): i32 {
  phase = (n: i32): i32 => n + 100;
  return 1;
}

function line(): string {
  let sum = 0;
  switch (choice) {
    case 1: {
      for (let call = 0; call < 2000; call++) sum += search(2);
      return sum.toString();
    }
    case 2: {
      const list = new Array<i32>();
      for (let index = 0; index < 100; index++) list.push(index);
      const first = list.dataStart;
      for (let index = 100; index < 200; index++) list.push(index);
      for (let index = 0; index < 200; index++) sum += list[index];
      return sum.toString() + (list.dataStart == first ? " in place" : " moved");
    }
    case 3: {
      for (let size = 1; size < 8; size++) sum |= changetype<i32>(new ArrayBuffer(size)) & 3;
      return sum.toString();
    }
    case 5:
      return phase(leave()).toString();
    case 6: {
      // The last three digits tell equal keys apart.
      let wrong = 0;
      for (let length = 0; length < 400; length += 1 + (length >> 1)) {
        const list = new Array<i32>(length);
        for (let at = 0; at < length; at++) list[at] = ((at * 7919) % 23) * 1000 + at;
        compared = 0;
        list.sort((a: i32, b: i32): i32 => { compared++; return a / 1000 - b / 1000; });
        for (let at = 1; at < length; at++) wrong += i32(list[at - 1] >= list[at]);
        wrong += i32(compared > length * (32 - clz(length)));
      }
      return wrong.toString();
    }
    case 7:
      trace("at", 2, choice, -3, 99);
      return "";
    default:
      return ["ab".repeat(0), "ab".repeat(1), "ab".repeat(3), "".repeat(1 << 30), "@Az[{".toUpperCase(),
        "@Az[{".toLowerCase(), i32.MIN_VALUE.toString(), u32.MAX_VALUE.toString(16)].join();
  }
}

export function start(seed: i32): i32 { choice = seed; return 0; }
export function step(): i32 { console.warn(line()); return 0; }
export function draw(): void {}`;

let subject: Subject;
beforeAll(async () => void (subject = await Subject.of(cartWith("runtime", SOURCE))));

test.each([
  ["a recursive function gives its stack back when it returns early", 1, "4000"],
  ["an array grows where it is, if there is room", 2, "19900 in place"],
  ["an object begins on a word, whatever the size of the one before", 3, "0"],
  ["strings repeat, change case and count", 4, ",ab,ababab,,@AZ[{,@az[{,-2147483648,ffffffff"],
  ["a function value is read before its arguments can change it", 5, "2"],
  ["sort is stable, and compares n log n times", 6, "0"],
  ["trace logs as many numbers as it is told", 7, "at 7, -3"],
])("%s", (_, choice, line) => {
  for (const on of HOSTS) {
    const { logs, stopped } = play(subject, on, `seed ${choice}\nat 1 end`);
    expect([stopped, logs[0]], on).toEqual([undefined, line]);
  }
});
