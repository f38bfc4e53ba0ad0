import { BLUE_PILL } from "./blue-pill.ts";
import type { Board } from "./board.ts";
import { type ChipName, withChip } from "./chips.ts";
import { type ButtonPlace, placesOf } from "./pads.ts";
import { RDC_CONTROLLER, RDC_CONTROLLER_ST7789 } from "./rdc-controller.ts";

/** The RDC Controller, with each of its panels. */
export const CONTROLLERS: readonly Board[] = [RDC_CONTROLLER, RDC_CONTROLLER_ST7789];
export const BOARDS: readonly Board[] = [...CONTROLLERS, BLUE_PILL];
export const DEFAULT_BOARD: Board = RDC_CONTROLLER;

/** Where the controller's buttons lie, Button1 first. Drawings, keys and gamepads all follow it. */
export const BUTTON_PLACES: readonly ButtonPlace[] = placesOf(RDC_CONTROLLER.pads!);

/** Each board, with at least this chip. */
export function boardsWith(chip: ChipName = "c6"): Board[] {
  return BOARDS.map((board) => withChip(board, chip));
}

export function findBoard(name: string): Board {
  const board = BOARDS.find((candidate) => candidate.name === name);
  if (board) return board;
  const names = BOARDS.map((candidate) => candidate.name).join(", ");
  throw new RangeError(`There is no board "${name}". The boards are: ${names}.`);
}
