// `--cart` more than once, and `--chip`.
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { Input } from "../../assembly/console/contract.ts";
import { withChip } from "../../boards/chips.ts";
import { DEFAULT_BOARD, findBoard } from "../../boards/index.ts";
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

function gameOn(board, tetris) {
  const cart = new Cart(new WebAssembly.Module(tetris.guarded()));
  board.runTo("cart_step");
  cart.restore(board.read("cart_memory"));
  return resultOf(cart);
}

/** Plays a little and pauses, drives the robot, and finds the game as it was left. */
function expectGameToOutlastADrive(board, tetris, mode) {
  const sentBefore = board.uart;
  for (const button of [Input.Button6, Input.Button2, Input.Button4]) tap(board, button, 60);
  board.run(200);
  const paused = gameOn(board, tetris);
  expect([paused.mode, paused.state, board.uart]).toEqual([mode, "paused", sentBefore]);
  expect(paused.active.rotation).not.toBe(0);
  board.sticks = [0, 0, 0, 0];
  start(board, 1);
  board.sticks = [100, 0, 0, 0];
  board.run(60);
  expect(board.uart.slice(sentBefore.length)).toMatch(/^0,0,0,0,0\n[^]*\n100,0,0,0,0\n/);
  start(board, 0);
  expect(gameOn(board, tetris)).toEqual(paused);
  expect(noticesOf(board)).toEqual([]);
}

test("Classic, Marathon and the remote share a C6", async () => {
  const tetris = await prepareCart(undefined, ["classic", "marathon"]);
  // The larger panel's image is the larger one.
  await imageOfCarts([tetris, remote], findBoard("rdc-controller-st7789"));
  const board = boardWithImage(await imageOfCarts([tetris, remote], DEFAULT_BOARD));
  start(board, 0);
  expectGameToOutlastADrive(board, tetris, "classic");
  // The menu, the next mode, and down past the level to Start.
  tap(board, Input.Button3, 600);
  for (const button of [Input.Button7, Input.Button3, Input.Button3, Input.Button5])
    tap(board, button, 60);
  for (let waits = 0; waits < 8 && !gameOn(board, tetris).active; waits++) board.run(500);
  expectGameToOutlastADrive(board, tetris, "marathon");
});

test("the full Tetris, the remote and Snake share a C8", async () => {
  const tetris = await prepareCart();
  const image = await imageOfCarts([tetris, remote, snake], withChip(DEFAULT_BOARD, "c8"));
  const board = boardWithImage(image);
  start(board, 0);
  expectGameToOutlastADrive(board, tetris, "classic");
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

test("carts that are too large together are listed with their sizes", async () => {
  const carts = [1, 2, 3, 4, 5, 6, 7, 8].map((id) => new PreparedCart({ ...remote.compiled, id }));
  await expect(imageOfCarts(carts, DEFAULT_BOARD)).rejects.toThrow(
    /too much flash.*--chip c8[^]* core\n[^]*[\d,]+ +cart remote\n/i,
  );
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
