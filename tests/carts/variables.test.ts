import { join } from "node:path";
import { expect, test } from "vitest";
import { loadDialect } from "../../cli/load-tetris.ts";
import { Subject } from "../../cli/run/subject.ts";
import { Watch } from "../../sim/console/watch.ts";
import { HOSTS, play } from "./hosts.ts";

const subject = await Subject.of(join(import.meta.dirname, "variables"));
const ONE_PRESS = "at 5 press button1\nat 6 release button1";

function shown(cart, name: string) {
  const watch = new Watch(cart.info, name);
  return watch.show(watch.valueIn(cart.snapshot()));
}

test.each(HOSTS)("every kind of variable is read on the %s", (on) => {
  const { cart } = play(subject, on, ONE_PRESS);
  const expected = {
    neverChanged: "2.5",
    count: "3",
    "other:count": "8",
    depth: "7",
    "Saved.best": "4",
    small: "-127",
    large: "-18014398509481986",
    unsigned: "4294967281",
    speed: "0.1",
    angle: "0.3333333333333333",
    isOn: "true",
    phase: "Phase.Running",
    label: '"é 3"',
    kept: "1",
    "ball.next.next.bounces": "251",
    "ball.side": "Side.Right",
    ball: "{ bounces: 251, next: { bounces: 251, next: { ... }, x: 0.5, side: Side.Right }, x: 0.5, side: Side.Right }",
    axes: "[-300, -1]",
    "axes[2]": "nothing",
    phases: "[Phase.Running]",
    "phases.length": "1",
    bytes: `[${"0, ".repeat(16)}...]`,
    "bytes[19]": "1",
    scores: "(Map)",
  };
  const names = Object.keys(expected);
  expect(Object.fromEntries(names.map((name) => [name, shown(cart, name)]))).toEqual(expected);
});

test("a field of null is nothing", () => {
  const { cart } = play(subject, "sim", "");
  expect([shown(cart, "ball.next"), shown(cart, "ball.next.x")]).toEqual(["null", "nothing"]);
});

test.each([
  ["cuont", /no top-level variable "cuont". Try .*, count, /],
  ["LIMIT", /no top-level variable/],
  ["neverRead", /never reads neverRead.*export it from index.ts/],
  ["ball.y", /ball has no part ".y". Try ball.bounces, /],
  ["axes[-1]", /Try axes\[0\], axes.length/],
  ["count.x", /count has no part ".x".$/],
])("the name %s is refused", (name, message) => {
  expect(() => new Watch(subject.dialect.cart.info, name)).toThrow(message);
});

test("a slow memory full of rubbish is never read outside the cart", async () => {
  const { info } = subject.dialect.cart;
  for (const word of [0xffffffff, 2, info.memoryBytes - 2, 1000]) {
    const rubbish = new Uint8Array(new Uint32Array(info.memoryBytes).fill(word).buffer);
    for (const name of ["label", "ball", "phases", "bytes[3]"]) {
      await new Watch(info, name).valueThrough(async ({ at, bytes }) => {
        expect(at >= 0 && at + bytes <= info.memoryBytes).toBe(true);
        return rubbish.subarray(0, bytes);
      });
    }
  }
});

test("Tetris's game is read by its fields", () => {
  const { cart } = play({ dialect: loadDialect() }, "sim", "pieces T\nat 10 press hard");
  expect(shown(cart, "game.pieces")).toBe("1");
  expect(shown(cart, "game.mode")).toBe("Mode.Classic");
});
