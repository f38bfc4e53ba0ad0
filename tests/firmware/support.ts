import { createHash } from "node:crypto";
import { BlockKind } from "../../sim/tetris/contract.ts";
import { DEFAULT_BOARD } from "../../boards/index.ts";
import { readImage, VirtualBoard } from "../../sim/board/virtual-board.ts";
import { blockOfSetUp } from "../../sim/tetris/dialect.ts";
import { firmwareFiles } from "../../compiler/link/files.ts";
import { loadCart } from "../../cli/load-tetris.ts";

/** A board with the real game, just powered. */
export function gameBoard(options = {}, board = DEFAULT_BOARD) {
  return new VirtualBoard(board, readImage(firmwareFiles(board)), options);
}

/** Runs until the first picture is shown and the buttons are being sampled. */
export function booted(board, limitMs = 1000) {
  board.runTo("cart_step", limitMs);
  return board;
}

export function tap(board, buttons, heldMs = 20) {
  board.buttons = buttons;
  board.run(heldMs);
  board.buttons = 0;
  board.run(20);
}

/** A cart on this machine in the state of the one on the board, which must be between steps. */
export function cartOn(board) {
  const cart = loadCart();
  board.runTo("cart_step");
  cart.restore(board.read("cart_memory"));
  return cart;
}

/** The block that a script's set-up lines give. */
export function blockOf(script, kind = BlockKind.Snapshot) {
  const cart = loadCart();
  cart.start(blockOfSetUp([script], cart));
  return cart.save(kind);
}

const bodiesIn = (text) => [...text.matchAll(/\$.. (.*)\*\w+\r\n/g)].map(([, body]) => body);

/** The bodies of the complete lines that the UART has sent. */
export const logOf = (board) => bodiesIn(board.uart);

/** The console's messages, whether the log is on or not. */
export function noticesOf(board) {
  return bodiesIn(board.log.text).flatMap((body) => (body.startsWith("F ") ? [body.slice(2)] : []));
}

/** A word as the log writes it. */
export const digits = (word) => word.toString(16).toUpperCase().padStart(8, "0");

export const resetCausesOf = (board) => board.resets.map(({ cause }) => cause);

/** A picture as one comparable value; a failed comparison of the bytes would print them all. */
export const pixelsOf = ({ rgba }) => createHash("sha1").update(rgba).digest("hex");
