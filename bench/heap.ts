// How long a collection takes on the chip, for heaps of several shapes.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Board } from "../boards/board.ts";
import { withChip } from "../boards/chips.ts";
import { DEFAULT_BOARD } from "../boards/index.ts";
import { prepareCart } from "../cli/carts.ts";
import { PreparedCart } from "../compiler/prepared-cart.ts";
import { heapUseOf } from "../sim/console/heap-use.ts";
import { CartHost } from "../sim/console/host.ts";
import { engineFolder } from "./engines/game.ts";
import { runOnBoard } from "./jobs/measure.ts";
import type { Row, Table } from "./table.ts";

const CYCLES_A_MS = 72_000;
const GOAL_MS = 5;

const POINT = "class Point { constructor(public x: i32, public y: i32) {} }";
const LINK = "class Link { constructor(public next: Link | null, public value: i32) {} }";
const arrayOf = (type: string, count: number, item: string): string =>
  `const kept = new Array<${type}>(${count}); for (let i = 0; i < ${count}; i++) kept[i] = ${item};`;
const listOf = (count: number): string =>
  `${LINK} let kept: Link | null = null; for (let i = 0; i < ${count}; i++) kept = new Link(kept, i);`;

/** The top-level code that fills the heap. */
const HEAPS: Record<string, string> = {
  "Nearly empty": listOf(1),
  "Half full: an array of points": POINT + arrayOf("Point", 160, "new Point(i, i)"),
  "Half full: a linked list": listOf(200),
  "Full: an array of strings": arrayOf("string", 200, "(10_000 + i).toString()"),
  "Full: an array of points": POINT + arrayOf("Point", 310, "new Point(i, i)"),
  "Full: a linked list": listOf(395),
};

const HEAPS_OF_A_C8: Record<string, string> = {
  "C8, half full: a linked list": listOf(520),
  "C8, full: a linked list": listOf(1020),
};

async function rowOf(label: string, setUp: string, board: Board): Promise<Row> {
  const folder = engineFolder("heap");
  const calls =
    "export function step(): i32 { __collect(); return 0; } export function draw(): void {}";
  writeFileSync(join(folder, "index.ts"), `${setUp}\n${calls}\n`);
  const cart = await prepareCart(folder, undefined, board.memory);
  const { liveBytes, heapBytes } = heapUseOf(new CartHost(new WebAssembly.Module(cart.guarded())))!;
  const small = new PreparedCart({ ...cart.compiled, optimise: "size" }, board.memory);
  const times = [cart, small].map((one) => runOnBoard(one, board).cycles / CYCLES_A_MS);
  const values = [...times, (100 * liveBytes) / heapBytes];
  return { label, values, decimals: 1, goal: GOAL_MS };
}

export async function heapTable(): Promise<Table> {
  const rows: Row[] = [];
  for (const [label, setUp] of Object.entries(HEAPS))
    rows.push(await rowOf(label, setUp, DEFAULT_BOARD));
  for (const [label, setUp] of Object.entries(HEAPS_OF_A_C8))
    rows.push(await rowOf(label, setUp, withChip(DEFAULT_BOARD, "c8")));
  return {
    name: "heap",
    heading: "One collection",
    columns: ["ms", "Built for size, ms", "Live, %"],
    rows,
  };
}
