// Builds the code of docs/guide.md and docs/library.md. A comment before each block names its file.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { BlockKind, Colour } from "../../assembly/console/contract.ts";
import { PALETTE_RGB } from "../../assembly/console/art/palette.ts";
import { readText } from "../support/pixels.ts";
import { Input, MODE_COUNT, Piece, SETTING_COUNT } from "../../sim/tetris/contract.ts";
import { playOnBoard } from "../../sim/board/play.ts";
import { Symbols } from "../../compiler/link/symbols.ts";
import type { Cart } from "../../sim/tetris/tetris-host.ts";
import { pixelAt } from "../../sim/console/picture.ts";
import { prepareCart } from "../../cli/carts.ts";
import { buildConsole } from "../../scripts/prebuilt/console.ts";
import { buildImage } from "../../compiler/link/image.ts";
import { ROOT } from "../../compiler/paths.ts";
import { Subject } from "../../cli/run/subject.ts";
import { HOSTS, play } from "./hosts.ts";
import { folder, write } from "./support.ts";

const guide = ["guide", "library"]
  .map((page) => readFileSync(join(ROOT, `docs/${page}.md`), "utf8"))
  .join();
const blocks = new Map(
  [...guide.matchAll(/<!-- (\S+) -->\s+```\w+\n(.*?)```/gs)].map(([, file, code]) => [file, code]),
);
const PRESSES = "at 5 press button7\nat 20 release button7\nat 40 press button7\nat 60 end";

function counter() {
  for (const file of ["counter/index.ts", "counter/art.json", "counter/cart.json"])
    write(file, blocks.get(file)!);
  return join(folder, "counter");
}

test("every block of code names its file", () => {
  expect(blocks.size).toBe(guide.match(/```(ts|json)/g)!.length);
});

test("the cart counts on from what it stored, in its own colours, on both hosts", async () => {
  const subject = await Subject.of(counter());
  const saved = Buffer.from(play(subject, "sim", PRESSES).cart.save(BlockKind.Stored));
  const script = `state ${saved.toString("hex")}\n${PRESSES}`;
  const [sim, board] = HOSTS.map((on) => play(subject, on, script));
  expect([sim.text, board.text]).toEqual(["3\n4\n", "3\n4\n"]);
  expect(pixelAt(sim.picture, 0, 0)).toBe(0x001830);
  expect(Buffer.from(board.picture.rgba).equals(Buffer.from(sim.picture.rgba))).toBe(true);
  const { palette, patterns } = subject.dialect.cart.info;
  expect([palette[17], patterns[9]]).toEqual([0xff80c0, [10, 31, 31, 14, 4]]);
});

async function pictureOf(name: string, script: string) {
  write(`${name}/index.ts`, blocks.get(`${name}/index.ts`)!);
  return play(await Subject.of(join(folder, name)), "sim", script).picture;
}

test("the library's ball falls, and leaves no trail", async () => {
  const picture = await pictureOf("ball", "at 340 end");
  const column = Array.from({ length: 140 }, (_, y) => y);
  expect(column.filter((y) => pixelAt(picture, 64, y) !== 0)).toEqual([48, 64]);
});

test("the library's robots face each other", async () => {
  write("robots/robot.png", readFileSync(join(ROOT, "examples/starter/robot.png")));
  const picture = await pictureOf("robots", "at 1 end");
  expect([51, 52].map((x) => pixelAt(picture, x, 78))).toEqual(
    Array(2).fill(PALETTE_RGB[Colour.Yellow]),
  );
});

test("the library's stored fields begin with their defaults", async () => {
  expect(readText(await pictureOf("game", PRESSES)).join()).toMatch(/Game 1.*Gain 2.00/);
});

test("the board gets a console, which runs that cart", async () => {
  cpSync(join(ROOT, "boards"), join(folder, "boards"), { recursive: true });
  const file = write("boards/breadboard.ts", blocks.get("boards/breadboard.ts")!);
  const { BREADBOARD } = await import(pathToFileURL(file).href);
  const console = join(folder, "console");
  buildConsole(BREADBOARD, console);
  const { bin, elf } = buildImage((await prepareCart(counter())).compiled, BREADBOARD, console);
  const replay = { block: new Uint8Array(), changes: [{ at: 5, inputs: Input.Button7 }], end: 20 };
  const image = { bin, symbols: new Symbols(elf) };
  expect(playOnBoard(BREADBOARD, replay, { image }).uart).toBe("1\n");
});

test("a copy of Tetris plays its scripts on both hosts, its new mode can be won, and its setting set", async () => {
  cpSync(join(ROOT, "assembly/tetris"), join(folder, "assembly/tetris"), { recursive: true });
  for (const [file, member] of [...blocks].filter(([name]) => name.startsWith("assembly/"))) {
    const source = readFileSync(join(ROOT, file), "utf8");
    write(
      file,
      source.replace(/}\s+export const \w+_COUNT/, (end) => member + end),
    );
  }
  const prepared = await prepareCart(join(folder, "assembly/tetris"));
  expect(prepared.info.declarations.modes.at(-1).help).toBe("Two rows, fast");
  const subject = Subject.from(prepared);
  const script = `mode sprint\npieces T\n${PRESSES}`;
  const [sim, board] = HOSTS.map((on) => {
    const { cart, picture } = play(subject, on, script);
    return [subject.dialect.outcomeOf(cart).json, Buffer.from(picture.rgba).toString("hex")];
  });
  expect(sim[0]).toMatchObject({ mode: "sprint", playedMs: 60 });
  expect(board).toEqual(sim);

  const cart = subject.dialect.cart as Cart;
  const { setSetting, setting, setUpGame, setUpCell, setUpActive, won } = cart.exports;
  cart.start(null);
  setSetting(SETTING_COUNT, 1);
  setUpGame(MODE_COUNT, 1, 1);
  for (let cell = 0; cell < 16; cell++) setUpCell(2 + (cell % 8), 18 + (cell >> 3), Piece.X);
  expect(setUpActive(Piece.O, 0, -1, 5)).toBe(1);
  for (let step = 0; step < 300; step++) cart.step(Input.Hard);
  expect([won(), setting(SETTING_COUNT)]).toEqual([1, 1]);
});
