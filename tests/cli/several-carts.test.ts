// `--cart` more than once, and `--chip`.
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { Input } from "../../assembly/console/contract.ts";
import { withChip } from "../../boards/chips.ts";
import { DEFAULT_BOARD } from "../../boards/index.ts";
import { prepareCart } from "../../cli/carts.ts";
import { imageOfCarts } from "../../cli/collection.ts";
import { ROOT } from "../../compiler/paths.ts";
import { PreparedCart } from "../../compiler/prepared-cart.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import { Cart } from "../../sim/tetris/tetris-host.ts";
import { boardWithImage } from "../firmware/probe.ts";
import { textOn } from "../firmware/screen-text.ts";
import { booted, noticesOf, tap } from "../firmware/support.ts";
import { attempt, RDC_TETRIS } from "../support/command.ts";

const [REMOTE, SNAKE] = ["remote", "snake"].map((name) => join(ROOT, "examples", name));
const folder = mkdtempSync(join(tmpdir(), "several-"));
afterAll(() => rmSync(folder, { recursive: true }));

const [remote, snake] = [await prepareCart(REMOTE), await prepareCart(SNAKE)];
const command = (...args) => attempt(process.execPath, [...RDC_TETRIS, ...args], { cwd: folder });

function start(board, row) {
  board.powerCycle();
  board.run(600);
  for (let moves = 0; moves < row; moves++) tap(board, Input.Button3, 40);
  tap(board, Input.Button5, 40);
  booted(board).run(100);
}

/** Plays a little and pauses, drives the robot, and finds the game as it was left. */
function expectBothToWork(image, tetris) {
  const board = boardWithImage(image);
  const game = () => {
    const cart = new Cart(new WebAssembly.Module(tetris.guarded()));
    board.runTo("cart_step");
    cart.restore(board.read("cart_memory"));
    return resultOf(cart);
  };
  start(board, 0);
  for (const button of [Input.Button6, Input.Button2, Input.Button4]) tap(board, button, 60);
  board.run(200);
  const paused = game();
  expect([paused.state, board.uart]).toEqual(["paused", ""]);
  start(board, 1);
  board.sticks = [100, 0, 0, 0];
  board.run(60);
  expect(board.uart).toMatch(/^0,0,0,0,0\n[^]*\n100,0,0,0,0\n/);
  start(board, 0);
  expect(game()).toEqual(paused);
  expect(noticesOf(board)).toEqual([]);
  return board;
}

test("Classic, Marathon and the remote share a C6", async () => {
  const tetris = await prepareCart(undefined, ["classic", "marathon"]);
  expectBothToWork(await imageOfCarts([tetris, remote], DEFAULT_BOARD), tetris);
});

test("the full Tetris, the remote and Snake share a C8", async () => {
  const tetris = await prepareCart();
  const image = await imageOfCarts([tetris, remote, snake], withChip(DEFAULT_BOARD, "c8"));
  const board = expectBothToWork(image, tetris);
  start(board, 2);
  expect(noticesOf(board)).toEqual([]);
  board.powerCycle();
  board.run(600);
  expect(textOn(board, undefined, [8, 56])).toMatch(/^tetris remote snake$/i);
});

test("two carts with one id are refused", async () => {
  const twin = new PreparedCart({ ...snake.compiled, id: remote.compiled.id });
  await expect(imageOfCarts([remote, twin], DEFAULT_BOARD)).rejects.toThrow(
    /remote and .*snake have the same id/,
  );
  await expect(imageOfCarts([remote, remote], DEFAULT_BOARD)).rejects.toThrow("given twice");
});

test("saves that cannot fit together are refused", async () => {
  const large = join(folder, "large");
  mkdirSync(large);
  writeFileSync(
    join(large, "index.ts"),
    `export function step(): i32 { return 0; }
     export function draw(): void {}
     export function block(): usize { return memory.data(324); }
     export function blockBytes(): i32 { return 324; }`,
  );
  const { compiled } = await prepareCart(large);
  const carts = [1, 2, 3].map((id) => new PreparedCart({ ...compiled, id }));
  await expect(imageOfCarts(carts, DEFAULT_BOARD)).rejects.toThrow(/saves do not fit.* 1032 bytes/);
});

test("`image` lists each cart among the parts", () => {
  const { stdout } = command(
    "image",
    "--cart",
    REMOTE,
    "--cart",
    SNAKE,
    "--chip",
    "c8",
    "--out",
    "two.hex",
  );
  expect(stdout).toMatch(
    /of 63,488 bytes[^]* core\n[^]* interpreter\n[^]*cart remote\n.*cart snake/i,
  );
});

test("`run` takes one cart, and `tetris` beside a folder of that name is not guessed at", () => {
  expect(command("run", "x.txt", "--cart", REMOTE, "--cart", SNAKE).stderr).toMatch(/one cart/);
  cpSync(SNAKE, join(folder, "tetris"), { recursive: true });
  expect(command("image", "--cart", "tetris", "--out", "x.hex").stderr).toContain("./tetris");
});
