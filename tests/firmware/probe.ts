// The real firmware around probe-cart.wat.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BLOCK_BYTES, Input } from "../../assembly/contract.ts";
import { DEFAULT_BOARD } from "../../boards/index.ts";
import { readImage, VirtualBoard } from "../../sim/board/virtual-board.ts";
import { Random } from "../../sim/console/random.ts";
import { run } from "../../tools/exec.ts";
import { buildFirmware } from "../../tools/firmware/build.ts";

/** What a press does. Buttons 6 to 8 are only counted into the hash. */
export const Press = {
  Redraw: Input.Button1,
  Save: Input.Button2,
  Hang: Input.Button3,
  StoreOutOfBounds: Input.Button4,
  Recurse: Input.Button5,
};

/** What a block's first byte does to `start`. */
export const FirstByte = { Trap: 0xbd, Hang: 0xbe, Refused: 0xbf };

export const Address = {
  Seed: 0,
  Held: 4,
  Steps: 8,
  InputHash: 12,
  Calls: 20,
  Block: 513,
  Drawing: 1024,
};

export function buildProbeImage(board) {
  const folder = mkdtempSync(join(tmpdir(), "rdc probe's {build} "));
  try {
    const wasmFile = join(folder, "probe.wasm");
    run("wat2wasm", [join(import.meta.dirname, "probe-cart.wat"), "-o", wasmFile]);
    const [image] = buildFirmware({
      wasm: readFileSync(wasmFile),
      boards: [board],
      outDir: folder,
    });
    return readImage(image);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const images = new Map();

export function probeBoard(options = {}, board = DEFAULT_BOARD) {
  if (!images.has(board)) images.set(board, buildProbeImage(board));
  return new VirtualBoard(board, images.get(board), options);
}

const inCart = (board, address) => board.symbols.address("cart_memory") + address;
export const wordOf = (board, address) => board.readWord(inCart(board, address));
export const blockIn = (board) => board.read(inCart(board, Address.Block), BLOCK_BYTES);
export const writeCart = (board, address, bytes) => board.write(inCart(board, address), bytes);

/** A block that differs for each number, and that `start` accepts. */
export function numberedBlock(number) {
  const block = new Random(number).bytes(BLOCK_BYTES);
  block[0] = number;
  return block;
}

/** Has the cart ask for this block to be saved, and allows time for it. */
export function save(board, block) {
  writeCart(board, Address.Block, block);
  board.buttons = Press.Save;
  board.run(2);
  board.buttons = 0;
  board.run(100);
}
