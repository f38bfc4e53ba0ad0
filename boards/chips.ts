// The team's boards carry either of two chips, which differ only in their memory.
import type { Board } from "./board.ts";
import { savesOffsetOf } from "./memory.ts";

export const CHIPS = {
  c6: { flashBytes: 32 * 1024, ramBytes: 10 * 1024 },
  c8: { flashBytes: 64 * 1024, ramBytes: 20 * 1024 },
};

export type ChipName = keyof typeof CHIPS;

/** The board with at least this chip. Its save pages stay where they are. */
export function withChip(board: Board, chip: ChipName): Board {
  const { memory } = board;
  if (memory.flashBytes >= CHIPS[chip].flashBytes) return board;
  return { ...board, memory: { ...memory, ...CHIPS[chip], savesOffset: savesOffsetOf(memory) } };
}
