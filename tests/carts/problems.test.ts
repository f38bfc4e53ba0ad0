// The compiler as a library.
import { expect, test } from "vitest";
import { prepareCart } from "../../cli/carts.ts";
import { cartWith, write } from "./support.ts";

const problemsOf = (dir) => prepareCart(dir).catch((error) => error.problems);

test("a cart that does not compile gives a list of problems, each with its line", async () => {
  const source =
    "export function step(): i32 { return one; }\nexport function draw(): void { two(); }";
  expect(await problemsOf(cartWith("misspelt", source))).toEqual([
    { place: "index.ts:1", message: "Cannot find name 'one'." },
    { place: "index.ts:2", message: "Cannot find name 'two'." },
  ]);
});

test("so do an export of the wrong shape, and a companion that does not exist", async () => {
  const dir = cartWith("odd", "export function step(): i32 { return 0; }\nexport const draw = 1;");
  expect(await problemsOf(dir)).toMatchObject([{ place: "index.ts:2" }]);
  write(
    "odd/index.ts",
    "export function step(): i32 { return 0; }\nexport function draw(): void {}",
  );
  write("odd/cart.json", '{ "companion": "snake" }');
  expect(await problemsOf(dir)).toMatchObject([
    { place: "cart.json", message: expect.stringContaining("snake") },
  ]);
});

test("a cart that asks for Tetris's page without Tetris's exports is refused", async () => {
  const source = "export function step(): i32 { return 0; }\nexport function draw(): void {}";
  const dir = cartWith("pretender", source);
  write("pretender/cart.json", '{ "companion": "tetris" }');
  expect(await problemsOf(dir)).toEqual([
    { place: "cart.json", message: expect.stringMatching(/lacks \d+ of Tetris's exports/) },
  ]);
});
