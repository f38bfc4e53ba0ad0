// Floats and i64 as people write them. tests/port/ checks each instruction.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { DEFAULT_BOARD, findBoard } from "../../boards/index.ts";
import { Subject } from "../../cli/run/subject.ts";
import { builtImage } from "../../sim/board/play.ts";
import { CartHost } from "../../sim/console/host.ts";
import { Random } from "../../sim/console/random.ts";
import { bitsOf } from "../port/numbers.ts";
import { HOSTS, play } from "./hosts.ts";
import { cartWith, marked } from "./support.ts";
import { IS_FULL } from "../support/sweep.ts";

const CASES = join(import.meta.dirname, "cases");
const DRAW = "export function draw(): void {}\n";

test("math-on-integers sends 55", async () => {
  const subject = await Subject.of(join(CASES, "math-on-integers"));
  for (const on of HOSTS) expect(play(subject, on, "at 200 end").text, on).toBe("55");
});

describe("mecanum", () => {
  const subject = Subject.of(join(CASES, "mecanum"));
  const RECORDED_MS = 5000;

  /** The recorded telemetry, sticks and presses, again and again. */
  function session(ms: number) {
    const recorded = readFileSync(join(CASES, "mecanum", "telemetry.txt"), "utf8");
    const events = [...recorded.matchAll(/^at (\d+) (?!end)(.*)/gm)];
    const lines = Array.from({ length: Math.ceil(ms / RECORDED_MS) }, (_, round) =>
      events.map(([, at, event]) => ({ at: +at + round * RECORDED_MS, event })),
    );
    const due = lines.flat().filter(({ at }) => at < ms);
    // The last frame needs a moment on the wire.
    return `${due.map(({ at, event }) => `at ${at} ${event}\n`).join("")}at ${ms + 10} end`;
  }

  function payloadsIn(sent: ArrayLike<number>, type: number) {
    const bytes = Buffer.from(Array.from(sent));
    const payloads: Buffer[] = [];
    for (let at = 0; at < bytes.length; at += 6 + bytes[at + 3]) {
      if (bytes.readUInt16BE(at) !== 0xaa55) throw new Error(`No frame begins at byte ${at}.`);
      if (bytes[at + 2] === type) payloads.push(bytes.subarray(at + 4, at + 4 + bytes[at + 3]));
    }
    return payloads;
  }

  test("sends a frame every 20 ms for minutes, and its gains at each press", async () => {
    const ms = IS_FULL ? 600_000 : 30_000;
    const { stopped, sent } = play(await subject, "sim", session(ms));
    expect(stopped).toBeUndefined();
    const [wheels, gains] = [1, 2].map((type) => payloadsIn(sent, type));
    expect([wheels.length, gains.length]).toEqual([ms / 20, ms / RECORDED_MS]);
    expect(gains[0].readFloatLE(0)).toBe(Math.fround(1.5 + Math.fround(0.05)));
    // With the sticks at 22, 98 and 19, worked out with JavaScript's numbers.
    const [x, y, turn] = [22, 98, 19].map((raw) => {
      const v = (raw / 100 - 0.08) / (1 - 0.08);
      return (1 - 0.4) * v + 0.4 * v * v * v;
    });
    const speeds = [y + x + turn, y - x - turn, y - x + turn, y + x - turn];
    expect([0, 2, 4, 6].map((at) => wheels[15].readInt16LE(at))).toEqual(
      speeds.map((speed) => Math.trunc((speed / speeds[0]) * 1000)),
    );
  });

  test("sends the same bytes on the board, and draws the same picture", async () => {
    const script = session(IS_FULL ? 60_000 : 1500);
    const [sim, board] = [play(await subject, "sim", script), play(await subject, "board", script)];
    expect(board.stopped).toBeUndefined();
    expect(Buffer.from(board.sent)).toEqual(Buffer.from(sim.sent));
    expect(board.picture).toEqual(sim.picture);
  });
});

describe("a natural program", () => {
  const SOURCE = `${DRAW}
    const phase = Math.random();
    let angle: number = 0;
    let total: u64 = 0xfffffff0;
    let small: f32 = 1;
    export function step(inputs: number): number {
      angle = Math.atan2(Math.sin(angle + phase), Math.pow(1.01, angle));
      total += 1000000007;
      small /= 3;
      if (inputs) total /= u64(inputs) - 1; // divides
      console.log(\`\${angle} \${total} \${reinterpret<u32>(Mathf.floor(small * Infinity * 0))}\`);
      return 0;
    }`;
  const subject = Subject.of(cartWith("natural", SOURCE));

  test("with sin, pow, atan2 and a float in a template fits the C6, and the hosts agree", async () => {
    const [sim, board] = await Promise.all(
      HOSTS.map(async (on) => play(await subject, on, "seed 7\nat 3 end")),
    );
    expect(board.logs).toEqual(sim.logs);
    expect(sim.logs[2]).toMatch(new RegExp(`^0\\.\\d{12,} 7294967301 ${0x7fc00000}$`));
  });

  test("links routines of which Tetris's image has none", async () => {
    const ready = await subject;
    const [own, tetris] = [
      ready.imageFor(ready.dialect.cart, DEFAULT_BOARD),
      builtImage(DEFAULT_BOARD),
    ].map(({ symbols }) =>
      symbols.all
        .map(({ name }) => name)
        .filter((name) => /[iuf]64_|f32_|_high|__aeabi_[df]|import_power/.test(name)),
    );
    expect(own).toContain("__aeabi_dmul");
    expect(tetris).toEqual([]);
  });

  test("draws random numbers by the seed, also in a top-level statement", async () => {
    const ready = await subject;
    const logs = [7, 7, 8].map((seed) => play(ready, "sim", `seed ${seed}\nat 1 end`).logs[0]);
    expect(logs[1]).toBe(logs[0]);
    expect(logs[2]).not.toBe(logs[0]);
  });

  test("goes on from a snapshot in another instance, with globals of every type", async () => {
    const { module } = (await subject).dialect.cart;
    const [first, second] = [new CartHost(module), new CartHost(module)];
    first.start(null, 7);
    first.step(0);
    second.restore(first.snapshot());
    const logs: string[] = [];
    for (const host of [first, second]) {
      host.onLog = (line) => logs.push(line);
      host.step(0);
    }
    expect(logs[1]).toBe(logs[0]);
    expect(second.snapshot()).toEqual(first.snapshot());
  });

  test("stops at the line of a 64-bit division by zero", async () => {
    const ready = await subject;
    const [sim, board] = HOSTS.map((on) => play(ready, on, "at 1 press button1\nat 50 end"));
    expect(sim.stopped?.message).toContain(`${marked(SOURCE, "divides")}: integer divide by zero`);
    expect((await ready.traced(board.logged!))?.places).toEqual([marked(SOURCE, "divides")]);
  });
});

const UNARY = `abs acos acosh asin asinh atan atanh cbrt ceil cos cosh exp expm1 floor fround log
  log10 log1p log2 round sign sin sinh sqrt tan tanh trunc`.split(/\s+/);
const BINARY = ["atan2", "hypot", "max", "min", "pow"];
const INPUTS = [0.3, -0.75, 1.5, 100.25, -1e10, 1e-30, 0, Infinity];

test.each([
  ["Math", "f64", 1e-15, (value: number) => value],
  ["Mathf", "f32", 3e-7, Math.fround],
])(
  "all of %s gives the same text on both hosts, and JavaScript's values",
  async (math, type, error, round) => {
    const calls = [
      ...UNARY.map((name) => `${name}(x)`),
      ...BINARY.map((name) => `${name}(x, 2.5)`),
    ];
    const source = `${DRAW}
    const inputs = "${INPUTS}".split(",");
    let at = 0;
    export function step(): i32 {
      const x = <${type}>parseFloat(inputs[at++]);
      ${calls.map((call) => `console.log(${math}.${call}.toString());`).join("\n")}
      return 0;
    }`;
    const subject = await Subject.of(cartWith(math, source));
    const script = `at ${INPUTS.length} end`;
    const [sim, board] = HOSTS.map((on) => play(subject, on, script, findBoard("blue-pill")).logs);
    expect(board).toEqual(sim);
    const expected = INPUTS.flatMap((x) =>
      [...UNARY, ...BINARY].map((name) => ({ name, x, value: round(Math[name](round(x), 2.5)) })),
    );
    const wrong = expected.filter(({ value }, at) => {
      const given = round(Number(sim[at]));
      return `${given}` !== `${value}` && !(Math.abs(given / value - 1) < error);
    });
    expect(wrong).toEqual([]);
  },
);

test("toFixed gives JavaScript's text, and other numbers read back as they were", async () => {
  const source = `${DRAW}export function step(): i32 { return 0; }
    export function f64Text(x: f64, decimals: i32): void { console.log(x.toFixed(decimals)); }
    export function f32Text(x: f32, decimals: i32): void { console.log(x.toFixed(decimals)); }
    export function shortest(x: f64): void { console.log(\`\${x} \${f32(x)}\`); }
    export function i64Text(x: i64): void { console.log(\`\${x} \${u64(x).toString(16)}\`); }`;
  const host = (await Subject.of(cartWith("decimals", source))).dialect.cart;
  let logged = "";
  host.onLog = (line) => (logged = line);
  const textOf = (name: string, ...values: unknown[]) => (host.exports[name](...values), logged);
  // From 1e21 up JavaScript turns to exponents, and we do not.
  const exact = (x: number, decimals: number) =>
    Number.isFinite(x) && Math.abs(x) >= 1e21
      ? BigInt(x) + (0).toFixed(decimals).slice(1)
      : x.toFixed(decimals);

  const random = new Random(1);
  const { buffer } = BigUint64Array.from({ length: 1000 }, () => bitsOf("f64", random));
  const typical = [0.5, 2.5, -1.5, 1.005, 9.995, 99.9999, -0.001, -0, 0.000005, Number.MAX_VALUE];
  for (const x of [...typical, ...new Float64Array(buffer)]) {
    for (const decimals of [0, 2, random.pick([1, 5, 20, 100])]) {
      expect(textOf("f64Text", x, decimals)).toBe(exact(x, decimals));
      expect(textOf("f32Text", x, decimals)).toBe(exact(Math.fround(x), decimals));
    }
  }
  for (let exponent = -1074; exponent < 1024; exponent++) {
    const x = 2 ** exponent * (1 + random.below(1e9) / 1e9);
    const [double, single] = textOf("shortest", x).split(" ").map(Number);
    expect([double, Math.fround(single)]).toEqual([x, Math.fround(x)]);
  }
  expect([0.1, 3, 1e21, -2.5e-7].map((x) => textOf("shortest", x).split(" ")[0])).toEqual([
    "0.1",
    "3.0",
    "1e+21",
    "-2.5e-7",
  ]);
  for (const x of [0n, -1n, -(2n ** 63n), ...new BigInt64Array(buffer, 0, 50)]) {
    expect(textOf("i64Text", x)).toBe(`${x} ${BigInt.asUintN(64, x).toString(16)}`);
  }
  expect(() => textOf("f64Text", 1, -1)).toThrow("toFixed takes 0 to 100 decimals");
});
