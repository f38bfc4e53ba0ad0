import { COLUMNS, ROWS } from "../../sim/tetris/contract.ts";
import type { Cart } from "../../sim/tetris/tetris-host.ts";

export function grid(cell: (x: number, y: number) => unknown): string[] {
  return Array.from({ length: ROWS }, (_, y) =>
    Array.from({ length: COLUMNS }, (_, x) => (cell(x, y) ? "#" : ".")).join(""),
  );
}

export const silhouette = ({ exports }: Cart): string[] => grid(exports.cellAt);
export const otherBoard = ({ exports }: Cart): string[] => grid(exports.isOtherCellFilled);
