// Values that both hosts must get right: a block's first data, and the results of `digits`.
import { describe, expect, test } from "vitest";
import { DEFAULT_BOARD } from "../../boards/index.ts";
import { playOnBoard } from "../../sim/board/play.ts";
import { Subject } from "../../cli/run/subject.ts";
import { writeScript } from "../../sim/console/script/write.ts";
import { HOSTS, play } from "./hosts.ts";
import { cartWith } from "./support.ts";

const DEFAULTS = `
const settings = memory.data<i32>([60, 7]);
export function block(): usize { return settings; }
export function blockBytes(): i32 { return 8; }
export function score(): i32 { return load<i32>(settings) + 1000 * load<i32>(settings, 4); }
export function wantsLog(): bool { return true; }
export function step(inputs: i32): i32 { return 0; }
export function draw(): void {}`;

const NUMBERS = `
import { digits } from "rdc-tetris/console";
const LABEL = digits(-7, 4);
let steps = 0;
function shown(value: i32): string { return digits(value); }
export function step(inputs: i32): i32 {
  if (++steps > 1) return 0;
  console.log(\`\${digits(12)},\${digits(34)}\`);
  console.log(\`\${shown(1)},\${shown(22)},\${shown(333)}\`);
  console.log([1, 2, 3, 4, 5, 6, 7, 8, 9].map((value: i32): string => digits(value)).join(""));
  const kept = digits(i32.MIN_VALUE, 20);
  for (let turn = 0; turn < 500; turn++) shown(turn);
  console.log(LABEL + kept);
  const many = new Array<string>();
  for (let value = 0; value < 30; value++) many.push(digits(value % 10));
  console.log(many.join(""));
  return 0;
}
export function draw(): void {}`;

const defaults = await Subject.of(cartWith("defaults", DEFAULTS));
const numbers = await Subject.of(cartWith("numbers", NUMBERS));

const STARTS = [
  ["that was never saved keeps its initial data", "", 7060],
  ["that was saved as zeros is zeros", "state 00", 0],
  ["that was saved has nothing of its initial data", "state 05", 5],
];

describe.each(HOSTS)("on the %s", (on) => {
  test.each(STARTS)("a block %s", (_, state, score) => {
    expect(play(defaults, on, `${state}\nat 5 end`).cart.score()).toBe(score);
  });

  test("results of digits do not overwrite each other", () => {
    expect(play(numbers, on, "at 20 end").logs).toEqual([
      "12,34",
      "1,22,333",
      "123456789",
      "  -7         -2147483648",
      "0123456789".repeat(3),
    ]);
  });
});

describe.each(STARTS)("a block %s", (_, state, score) => {
  const { script } = play(defaults, "sim", `${state}\nat 5 end`);

  test("in a downloaded game", () => {
    expect(play(defaults, "sim", writeScript(script, "game")).cart.score()).toBe(score);
  });

  test("in a capture", () => {
    const image = defaults.imageFor(defaults.dialect.cart, DEFAULT_BOARD);
    const { uart } = playOnBoard(DEFAULT_BOARD, script, {
      image,
      cartId: defaults.dialect.cart.info.id,
    });
    expect(play(defaults, "sim", uart).cart.score()).toBe(score);
  });
});
