// What each feature of the language adds to the image of a cart that only counts its steps.
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DEFAULT_BOARD } from "../boards/index.ts";
import { prepareCart } from "../cli/carts.ts";
import { BUILD, ROOT } from "../compiler/paths.ts";
import type { Table } from "./table.ts";

const FOLDER = join(BUILD, "bench", "feature");

const arithmetic = (type: string): string => `n = i32((${type}(n) + 2.5) * ${type}(x) / 7);`;

/** Each is the body of `step`. It has a variable `n`, and `x`, which the compiler cannot know. */
const FEATURES: Record<string, string> = {
  "An object, and so the collector": "kept = new Box(x); n += kept!.value;",
  "An integer in a template": "console.log(`${x}`);",
  "An array that grows": "const list = [n]; list.push(x); n = list[x];",
  "`sort`": "n = [n, x, 3].sort()[x];",
  "A `Map`": "const map = new Map<i32, i32>(); map.set(n, x); n = map.get(x);",
  "A typed array and a `DataView`": "n = new DataView(new Uint8Array(x).buffer).getInt16(n);",
  "Recursion, whose stack takes the free RAM": "n = fibonacci(x);",
  "`i64`: add, multiply, shift": "n = i32((i64(n) * x + x) >> 16);",
  "`i64`: divide": "n = i32((i64(n) << 32) / x);",
  "`f32`: add, multiply, divide": arithmetic("f32"),
  "`f64`: add, multiply, divide": arithmetic("f64"),
  "`Math.random`": "n = i32(Math.random() * x);",
  "`Math.sqrt`": "n = i32(Math.sqrt(x));",
  "`Math.sin`": "n = i32(Math.sin(x) * n);",
  "`Mathf.sin`": "n = i32(Mathf.sin(f32(x)) * f32(n));",
  "`Math.atan2`": "n = i32(Math.atan2(x, n));",
  "`Math.pow`": "n = i32(Math.pow(x, n));",
  "`toFixed`": "console.log(f64(x).toFixed(2));",
  "An `f64` in a template": "console.log(`${f64(x)}`);",
  "`parseFloat`": 'n = i32(parseFloat(x ? "1.5" : "2"));',
  "`sin`, `atan2`, `pow` and the template together":
    "console.log(`${Math.atan2(Math.sin(x), Math.pow(x, n++))}`);",
  "`every`": "if (library.every(x)) n++;",
  "`line`": "library.line(0, 0, x, n, 1);",
  "`circle`": "library.circle(9, 9, x, 1);",
  "A sprite of 12x13 pixels in 7 colours": 'library.loadSprite("robot.png").draw(x, n);',
  "A stored `i32`": "n = Saved.best += x;",
};

/** Its RAM is the executor's words and its static data. The heap has the rest. */
async function sizeWith(body: string): Promise<{ flash: number; ram: number }> {
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(join(FOLDER, "cart.json"), JSON.stringify({ optimise: "size" }));
  writeFileSync(
    join(FOLDER, "index.ts"),
    `import * as library from "rdc-tetris/console";
     ${body.includes("Saved") ? "@stored class Saved { static best: i32 = 0; }" : ""}
     class Box { constructor(public value: i32) {} }
     function fibonacci(n: i32): i32 { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
     let kept: Box | null = null;
     let n = 0;
     export function step(x: i32): i32 { ${body} return n; }
     export function draw(): void {}`,
  );
  copyFileSync(join(ROOT, "examples/starter/robot.png"), join(FOLDER, "robot.png"));
  const cart = await prepareCart(FOLDER);
  const ram = cart.chip.packed.workBytes + cart.compiled.staticBytes;
  return { flash: cart.imageFor(DEFAULT_BOARD).bin.length, ram };
}

export async function featureTable(): Promise<Table> {
  const base = await sizeWith("n++;");
  const rows = [{ label: "The cart alone, with the console", values: [base.flash, base.ram] }];
  for (const [label, body] of Object.entries(FEATURES)) {
    const { flash, ram } = await sizeWith(body);
    rows.push({ label, values: [flash - base.flash, ram - base.ram] });
  }
  return { name: "features", heading: "Feature", columns: ["Flash, bytes", "RAM, bytes"], rows };
}
