// The prebuilt consoles with probe-cart.wat as their cart.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BLOCK_BYTES, Input } from "../../assembly/console/contract.ts";
import { DEFAULT_BOARD } from "../../boards/index.ts";
import { Symbols } from "../../compiler/link/symbols.ts";
import { VirtualBoard } from "../../sim/board/virtual-board.ts";
import { DEFAULT_ART } from "../../assembly/console/art/art.ts";
import { Random } from "../../sim/console/random.ts";
import { run } from "../../scripts/c-tools/run-program.ts";
import { buildImage } from "../../compiler/link/image.ts";
import { tap } from "./support.ts";

/** What a press does. Buttons 6 to 8 are only counted into the hash. */
export const Press = {
  Redraw: Input.Button1,
  Save: Input.Button2,
  Hang: Input.Button3,
  StoreOutOfBounds: Input.Button4,
  Recurse: Input.Button5,
};

/** What a block's first byte does to `start`. */
export const FirstByte = { Trap: 0xbd, Hang: 0xbe, Refused: 0xbf, Impossible: 0xc0, Silent: 0xc1 };

export const Address = {
  Seed: 0,
  Held: 4,
  Steps: 8,
  InputHash: 12,
  Inputs: 16,
  Calls: 20,
  Draws: 24,
  /** Added to the next step's report. */
  Report: 28,
  IsSteering: 32,
  IsSilent: 36,
  Sticks: 40,
  StickCalls: 56,
  Received: 60,
  ReceivedHash: 64,
  ToSend: 68,
  /** The address of a string for the next step to log, or to abort with. */
  Log: 72,
  Abort: 76,
  DrawSlices: 80,
  MemoryBytes: 84,
  /** Every step changes the block. */
  IsRestless: 88,
  SaveSlices: 92,
  Scratch: 100,
  Block: 513,
  Drawing: 1024,
};

const USUAL_EXPORTS = "step draw start block save score isSteering wantsLog";

/** An export is the function of its name, or with `name=function` another. */
export function probeCart(more = "", { exports = USUAL_EXPORTS, topLevel = "", ...rest } = {}) {
  const lines = [...new Set(`${exports} ${more}`.match(/\S+/g))].map((entry) => {
    const [name, target = name] = entry.split("=");
    return `(export "${name}" (func $${target}))`;
  });
  if (!lines.join().includes('"blockBytes"')) {
    lines.push('(export "blockBytes" (func $smallBlockBytes))');
  }
  if (topLevel) lines.push(`(start $${topLevel})`);
  const text = readFileSync(join(import.meta.dirname, "probe-cart.wat"), "utf8");
  const folder = mkdtempSync(join(tmpdir(), "probe-"));
  try {
    const file = join(folder, "probe.wasm");
    run("wat2wasm", ["-", "-o", file], { input: text.replace(";; EXPORTS", () => lines.join("")) });
    const wasm = readFileSync(file);
    return { wasm, id: 0, staticBytes: 4320, hasHeap: false, ...DEFAULT_ART, ...rest };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const PROBE_CART = probeCart();

export function boardWithImage({ board, bin, elf }, options = {}) {
  return new VirtualBoard(board, { bin, symbols: new Symbols(elf) }, options);
}

export function probeBoard({ cart = PROBE_CART, ...options } = {}, board = DEFAULT_BOARD) {
  return boardWithImage(buildImage(cart, board), options);
}

const inCart = (board, address) => board.symbols.address("cart_memory") + address;
export const wordOf = (board, address) => board.readWord(inCart(board, address));
export const setWord = (board, address, value) => board.writeWord(inCart(board, address), value);
export const writeCart = (board, address, bytes) => board.write(inCart(board, address), bytes);
export const blockIn = (board, bytes = BLOCK_BYTES) =>
  board.read(inCart(board, Address.Block), bytes);

/** Puts a string in the cart's memory as AssemblyScript would, and gives its address. */
export function stringIn(board, text) {
  setWord(board, Address.Scratch, 2 * text.length);
  writeCart(board, Address.Scratch + 4, Buffer.from(`${text}\0`, "utf16le"));
  return Address.Scratch + 4;
}

/** A block that differs for each number, does not end in zeros, and that `start` accepts. */
export function numberedBlock(number, bytes = BLOCK_BYTES) {
  return new Random(number).bytes(bytes).with(0, number).with(-1, 1);
}

/** Has the cart ask for this block to be saved, and allows time for it. */
export function save(board, block) {
  writeCart(board, Address.Block, block);
  board.buttons = Press.Save;
  board.run(2);
  board.buttons = 0;
  const isDone = () => board.isAtRest && board.runningFunction === "buttons_wait";
  board.runUntil(() => !board.isPowered || isDone(), 1000);
  board.run(6);
}

const IMPORTS = ["fill", "cell", "glyph", "border", "bitmap"];

/** Sets the calls, each an import's name and its arguments, that every `draw` makes. */
export function setDrawing(board, calls) {
  const words = new Int32Array(8 * calls.length);
  calls.forEach(([name, ...args], index) => words.set([IMPORTS.indexOf(name), ...args], 8 * index));
  writeCart(board, Address.Drawing, new Uint8Array(words.buffer));
  setWord(board, Address.Calls, calls.length);
}

export function draw(board, calls) {
  setDrawing(board, calls);
  tap(board, Press.Redraw, 1);
  board.runUntil(() => board.now - board.lastPixelAt > 2);
}
