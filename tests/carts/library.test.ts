// Time, the hooks around `step`, lines and circles.
import { expect, test } from "vitest";
import { PALETTE_RGB } from "../../assembly/console/art/palette.ts";
import { Colour, Input, Report } from "../../assembly/console/contract.ts";
import { BOARDS } from "../../boards/index.ts";
import { prepareCart } from "../../cli/carts.ts";
import { Subject } from "../../cli/run/subject.ts";
import { pixelAt } from "../../sim/console/picture.ts";
import { differenceOnPanel } from "../support/hosts.ts";
import { HOSTS, play } from "./hosts.ts";
import { cartWith } from "./support.ts";

test("every, everyFrame and a Timer keep their times, with no export but step and draw", async () => {
  const source = `import { Buttons, every, everyFrame, millis, send, Timer } from "rdc-tetris/console";
    const timer = new Timer();
    let pace = 30;
    export function step(): void {
      if (every(40)) send(\`e\${millis()} \`);
      if (everyFrame()) send(\`f\${millis()} \`);
      if (timer.every(pace)) { send(\`t\${millis()} \`); pace -= 7; }
      if (Buttons.pressed) { send(\`p\${timer.ms} \`); timer.restart(); }
      if (Buttons.released) send("r ");
    }
    export function draw(): void {}`;
  const subject = await Subject.of(cartWith("time", source));
  for (const on of HOSTS) {
    const { text } = play(subject, on, "at 55 press button1\nat 75 release button1\nat 80 end");
    expect(text, on).toBe("t30 f33 e40 t53 p2 f66 t71 r e80 t80 ");
  }
  const { cart } = subject.dialect;
  cart.start(null);
  const reports = Array.from({ length: 70 }, () => cart.step(0));
  expect(reports.flatMap((it, ms) => (it === Report.Redraw ? [ms + 1] : []))).toEqual([33, 66]);
});

test("a cart that reads the buttons itself decides what they are", async () => {
  const source = `import { Buttons } from "rdc-tetris/console";
    export function step(inputs: i32): i32 { Buttons.read(inputs << 1); return Buttons.pressed; }
    export function draw(): void {}`;
  const { cart } = (await Subject.of(cartWith("own", source))).dialect;
  cart.start(null);
  expect([cart.step(Input.Button1), cart.step(Input.Button1)]).toEqual([Input.Button2, 0]);
});

test("what is imported and not used costs nothing", async () => {
  const rest = "\nexport function step(): i32 { return 0; }\nexport function draw(): void {}";
  const names = "Buttons, circle, every, line, loadSprite, redraw, send, stored, Timer";
  const plain = await prepareCart(cartWith("plain", rest));
  const idle = await prepareCart(
    cartWith("plain", `import { ${names} } from "rdc-tetris/console";${rest}`),
  );
  expect(idle.chip.bytes).toEqual(plain.chip.bytes);
  expect(idle.info.memoryBytes).toBeLessThan(16);
});

const shapes = await Subject.of(
  cartWith(
    "shapes",
    `import { circle, clear, Colour, disc, line } from "rdc-tetris/console";
    export { circle, clear, disc, line };
    export function step(): void {}
    export function draw(): void {
      for (let turn = 0; turn < 6; turn++) line(64, 80, turn * 47 - 60, turn & 1 ? -20 : 140, 1 + turn);
      line(-2000000000, -1000000000, 2000000000, 1000000000, Colour.White);
      circle(10, 150, 25, Colour.Red);
      disc(120, 5, 12, Colour.Blue);
    }`,
  ),
);

/** The pixels that one call paints, each as "x,y". */
function painted(name: string, ...values: number[]) {
  const { cart } = shapes.dialect;
  cart.start(null);
  cart.exports[name](...values, Colour.White);
  const pixels: string[] = [];
  for (let y = 0; y < 160; y++)
    for (let x = 0; x < 128; x++)
      if (pixelAt(cart.screen.picture, x, y) === PALETTE_RGB[Colour.White])
        pixels.push(`${x},${y}`);
  return pixels;
}

test.each([
  [5, 5, 5, 5],
  [3, 9, 100, 9],
  [7, 150, 7, 2],
  [0, 0, 127, 127],
  [10, 20, 91, 47],
  [90, 3, 71, 158],
  [-51, 200, 180, -30],
  [-5, -5, -1, 300],
])("a line from (%i, %i) to (%i, %i) has the nearest pixels, from either end", (x1, y1, x2, y2) => {
  const length = Math.max(Math.abs(x2 - x1), Math.abs(y2 - y1), 1);
  const nearest = Array.from({ length: length + 1 }, (_, at) =>
    [x1 + ((x2 - x1) * at) / length, y1 + ((y2 - y1) * at) / length].map(Math.round),
  ).filter(([x, y]) => x >= 0 && x < 128 && y >= 0 && y < 160);
  expect(new Set(painted("line", x1, y1, x2, y2))).toEqual(new Set(nearest.map(String)));
  expect(painted("line", x2, y2, x1, y1)).toEqual(painted("line", x1, y1, x2, y2));
});

test("a line whose ends lie very far off still crosses the screen", () => {
  expect(painted("line", -(2 ** 31), 9, 2 ** 31 - 1, 9)).toEqual(painted("line", 0, 9, 127, 9));
  expect(painted("line", 9, 5, 9, 2 ** 31 - 1)).toEqual(painted("line", 9, 5, 9, 159));
});

test.each([0, 1, 2, 17, 70])("a disc of radius %i is round, and a circle is its edge", (radius) => {
  const isIn = (x: number, y: number) => Math.hypot(x - 60, y - 70) < radius + 0.5;
  const all = Array.from({ length: 128 * 160 }, (_, at) => [at % 128, at >> 7]);
  const inside = all.filter(([x, y]) => isIn(x, y));
  const edge = inside.filter(
    ([x, y]) => !(isIn(x - 1, y) && isIn(x + 1, y) && isIn(x, y - 1) && isIn(x, y + 1)),
  );
  expect(painted("disc", 60, 70, radius)).toEqual(inside.map(String));
  expect(painted("circle", 60, 70, radius)).toEqual(edge.map(String));
});

test.each(BOARDS.slice(0, 2))("$name paints the simulator's lines and circles", (board) => {
  const [sim, chip] = HOSTS.map((on) => play(shapes, on, "at 1 end", board).picture);
  expect(differenceOnPanel(board, chip, sim)).toBeUndefined();
});
