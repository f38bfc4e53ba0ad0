import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BlockKind, Input, Report } from "../../assembly/console/contract.ts";
import { DEFAULT_BOARD } from "../../boards/index.ts";
import { prepareCart } from "../../cli/carts.ts";
import { Subject } from "../../cli/run/subject.ts";
import { BoardGame } from "../../sim/board/play.ts";
import { newestBlock } from "../../sim/board/journal.ts";
import { HOSTS, play } from "./hosts.ts";
import { cartWith, marked, write } from "./support.ts";

const IMPORTS = `import { Buttons, Colour, send, stored, storedIn, wasAt, wasCalled } from "rdc-tetris/console";`;

/** It sends `shown` at power-up, and runs `change` at a press. */
const cartOf = (fields: string, shown: string[], change = "", mark = "@stored") => `${IMPORTS}
${mark}
class Saved { // class
${fields.replace(/(@\w+\(.*?\) )?(\w+):/g, "$1static $2:")}
}
export function start(): void { send(\`${shown.map((it) => `\${Saved.${it}}`).join(" ")}\`); }
export function step(): void { if (Buttons.pressed) { ${change} } }
export function draw(): void {}`;
const subjectOf = (source: string) => Subject.of(cartWith("stored", source));
const hex = (block: Uint8Array) => Buffer.from(block).toString("hex");
const sentFrom = (subject: Subject, block: Uint8Array) =>
  HOSTS.map((on) => play(subject, on, `state ${hex(block)}\nat 30 end`).text);

const NAMES = "best on kp fine whole big many low colour top[2] gone".split(" ");
const first = await subjectOf(
  cartOf(
    `best: i32 = 5; on: bool = true; kp: f32 = 1.5; fine: f64 = 0.25; whole: number = 0;
    big: i64 = 1; many: u32 = 2; low: i8 = -3; colour: Colour = Colour.Red;
    top: StaticArray<u16> = [30, 20, 10]; gone: i32 = 9;`,
    NAMES,
    `Saved.best += 295; Saved.on = false; Saved.kp = 2.75; Saved.fine = -0.125; Saved.whole = 42;
    Saved.big = -5000000000; Saved.many = 4000000000; Saved.low = -100; Saved.colour = Colour.Cyan;
    Saved.top[2] = 60000; Saved.gone = 1;`,
  ),
);
const changed = play(first, "sim", "at 5 press button1\nat 9 end").cart.save(BlockKind.Stored);

test("fields begin with their defaults, and come back as they were changed", () => {
  const defaults = "5 true 1.5 0.25 0.0 1 2 -3 5 10 9";
  for (const on of HOSTS) expect(play(first, on, "at 30 end").text, on).toBe(defaults);
  const kept = "300 false 2.75 -0.125 42.0 -5000000000 4000000000 -100 1 60000 1";
  expect(sentFrom(first, changed)).toEqual([kept, kept]);
});

test("only the step that changes a field asks for a save, and the board stores it", () => {
  const { cart } = first.dialect;
  cart.start(null);
  expect([0, Input.Button1, Input.Button1].map((it) => cart.step(it))).toEqual([0, Report.Save, 0]);
  const game = new BoardGame(DEFAULT_BOARD, { image: first.imageFor(cart, DEFAULT_BOARD) });
  game.play([{ at: 5, inputs: Input.Button1 }], 60);
  expect(hex(newestBlock(game.board.savePages, cart.info.id)).replace(/0*$/, "")).toBe(
    hex(changed).replace(/0*$/, ""),
  );
});

test("fields can be added, removed, reordered, renamed and lengthened", async () => {
  const fields = `added: i32 = 7; top: StaticArray<u16> = [1, 2, 3, 4]; @wasCalled("best") record: i32 = 0; on: bool = true;`;
  const later = await subjectOf(cartOf(fields, ["added", "top[2]", "top[3]", "record", "on"]));
  expect(sentFrom(later, changed)).toEqual(Array(2).fill("7 60000 4 300 false"));
});

test("a field of another type keeps its value if it can hold it, and else gets its default", async () => {
  const fields = `best: u8 = 1; on: i32 = 1; kp: i32 = 1; fine: f32 = 1; whole: i16 = 1; big: f64 = 1;
    many: i32 = 1; low: u32 = 1; colour: i64 = 9; top: StaticArray<f32> = [1, 1, 1]; gone: bool = false;`;
  const later = await subjectOf(cartOf(fields, NAMES));
  const kept = "1 0 1 -0.125 42 -5000000000.0 1 1 1 60000.0 true";
  expect(sentFrom(later, changed)).toEqual([kept, kept]);
});

test("a save of format 1 opens, and is written as it was", () => {
  const saved = readFileSync(join(import.meta.dirname, "../fixtures/stored-fields-1.bin"));
  expect(hex(changed)).toBe(hex(saved));
});

test("the class may lie in a file of its own, and take over a cart's own block", async () => {
  write(
    "apart/saved.ts",
    `${IMPORTS}\n@storedIn(256) export class Saved {
      @wasAt(4) static second: i32 = 1; @wasAt(0) static first: i16 = 1; static added: i32 = 8; }`,
  );
  const source = `import { Saved } from "./saved";
    export function score(): i32 { return Saved.first * 100 + Saved.second * 10 + Saved.added; }
    export function step(): void {}
    export function draw(): void {}`;
  const { cart } = (await Subject.of(cartWith("apart", source))).dialect;
  cart.start(null);
  expect([cart.score(), cart.blockBytes]).toEqual([118, 256]);
  cart.start(Uint8Array.of(3, 0, 0, 0, 4));
  cart.start(cart.save(BlockKind.Stored));
  expect(cart.score()).toBe(348);
});

test("top-level code may make objects and function values that use a field later", async () => {
  const source = `${cartOf("top: StaticArray<i32> = new StaticArray<i32>(2);", [], "game.show(); later();")}
    class Game { show(): void { [0].forEach((it: i32): void => { Saved.top[it] = 7; }); } }
    const game = new Game();
    const later = (): void => { send(\`\${Saved.top[0]}\`); };
    [1].forEach((it: i32): void => {});`;
  expect(play(await subjectOf(source), "sim", "at 5 press button1\nat 9 end").text).toBe("7");
});

test.each([
  ["text", cartOf('name: string = "A"; // here', []), /name cannot be stored as string/],
  ["a growing list", cartOf("top: i32[] = []; // here", []), /fixed length/],
  ["no static", cartOf("", []).replace("// class", "best: i32 = 0; // here"), /"static best"/],
  [
    "too little room",
    cartOf("top: StaticArray<i32> = new StaticArray<i32>(20);", []).replace("// class", "// here"),
    /take 168 bytes.*@storedIn\(168\)/,
  ],
  [
    "a save of its own",
    `${cartOf("", [])}\nexport function save(): void {} // here`,
    /export save/,
  ],
  ...Object.entries({
    "a function": "function twice(): i32 { return 2 * Saved.pace; }\nlet ms = twice();",
    "a method": `class Game { ms: i32 = 0; constructor() { this.reset(); } reset(): void { this.ms = this.pace; }
      get pace(): i32 { return Saved.pace; } }\nconst game = new Game();`,
    "a function value": "const times = [1, 2].map<i32>((it: i32): i32 => it * Saved.top[0]);",
    "a static field": "class Game { static ms: i32 = Saved.pace; }",
    "an assignment": "Saved.pace = 2;",
  }).map(([way, code]) => [
    `a use by ${way} before the save is loaded`,
    `${cartOf("pace: i32 = 1;", []).replace("// class", "static readonly top: StaticArray<i32> = [1];")}\n${code} // here`,
    /uses Saved.(pace|top) before the save is loaded/,
  ]),
])("%s is refused at its line", async (_, source, message) => {
  await expect(prepareCart(cartWith("refused", source))).rejects.toMatchObject({
    problems: [{ place: marked(source, "here"), message: expect.stringMatching(message) }],
  });
});
