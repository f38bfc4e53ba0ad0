// What drawing does to the serial port of a cart that has only `draw`.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Board } from "../boards/board.ts";
import { CONTROLLERS } from "../boards/index.ts";
import { prepareCart } from "../cli/carts.ts";
import type { CartSource } from "../compiler/link/chip-cart.ts";
import { buildImage } from "../compiler/link/image.ts";
import { Symbols } from "../compiler/link/symbols.ts";
import { BoardGame } from "../sim/board/play.ts";
import { engineFolder } from "./engines/game.ts";
import type { Table } from "./table.ts";

const STREAM_MS = 10;
const LATE_GOAL_MS = 5;
const BYTES_A_MS = 11.52;
const RUN_MS = 3000;

/** Each line that it sends tells how many bytes it has received, and how many pictures it has drawn. */
export const STREAMING_CART = `import { clear, every, redraw, send, text } from "rdc-tetris/console";
let received = 0;
let pictures = 0;
export function receive(byte: i32): void {
  received++;
}
export function step(): void {
  if (every(${STREAM_MS})) send(\`\${received},\${pictures}\\n\`);
  if (every(100)) redraw();
}
export function draw(): void {
  pictures++;
  clear();
  for (let line = 0; line < 5; line++) text(4, 8 + 24 * line, \`Line \${line}: \${1_000_000 + received}\`);
}
`;

export interface Stream {
  /** From the tick of a line's step until its first byte has arrived. */
  mostLateMs: number;
  lostBytes: number;
  picturesASecond: number;
}

/** Runs STREAMING_CART while the receive line is never idle. */
export function measureStream(cart: CartSource, description: Board, ms: number): Stream {
  const { bin, elf } = buildImage(cart, description);
  const { board } = new BoardGame(description, { image: { bin, symbols: new Symbols(elf) } });
  const ticks: number[] = [];
  board.beforeTick = () => ticks.push(board.now) > 0;
  const { terminal } = board.wiring;
  const receive = terminal.receive.bind(terminal);
  const lineStarts: number[] = [];
  terminal.receive = (byte, at) => {
    if (/(^|\n)$/.test(terminal.state.text.slice(-1))) lineStarts.push(at);
    receive(byte, at);
  };

  const bytes = Math.ceil(ms * BYTES_A_MS);
  board.receive(new Uint8Array(bytes));
  board.run(ms + 3 * STREAM_MS);
  const [received, pictures] = board.uart.split("\n").at(-2)!.split(",").map(Number);
  const late = lineStarts.map((at, line) => at - ticks[(line + 1) * STREAM_MS - 1]);
  return {
    mostLateMs: Math.max(...late),
    lostBytes: bytes - received,
    // The first picture comes before the first step.
    picturesASecond: ((pictures - 1) * 1000) / ms,
  };
}

export async function drawingTable(): Promise<Table> {
  const folder = engineFolder("drawing");
  writeFileSync(join(folder, "index.ts"), STREAMING_CART);
  const { compiled } = await prepareCart(folder);
  const streams = CONTROLLERS.map((board) => measureStream(compiled, board, RUN_MS));
  const valuesOf = (key: keyof Stream): number[] => streams.map((stream) => stream[key]);
  const [goal, secondGoal] = [LATE_GOAL_MS, LATE_GOAL_MS];
  return {
    name: "drawing",
    heading: "Ten full pictures a second",
    columns: ["ST7735", "ST7789"],
    rows: [
      {
        label: "The latest line, ms",
        values: valuesOf("mostLateMs"),
        decimals: 1,
        goal,
        secondGoal,
      },
      { label: "Received bytes lost", values: valuesOf("lostBytes"), goal: 0, secondGoal: 0 },
      {
        label: "From picture to picture, ms",
        values: valuesOf("picturesASecond").map((rate) => 1000 / rate),
      },
    ],
  };
}
