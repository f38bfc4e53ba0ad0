// The cart's exports; docs/cart-interface.md describes them.
import { BlockKind, BUTTON_MASK, LIMIT_MASK, LIMIT_REPORT_SHIFT } from "./console/contract";
import { MAX_BLOCK_BYTES } from "./console/contract";
import { Setting } from "./tetris/contract";
import { control } from "./tetris/control";
import { game } from "./tetris/engine/game";
import { input, readLevels } from "./tetris/input/inputs";
import { stepOthers } from "./tetris/others";
import { powerUp } from "./tetris/power-up";
import { takeReport } from "./tetris/report";
import { BLOCK } from "./tetris/save/block";
import { writeBlock, writeSlice } from "./tetris/save/format";
import { drawScreen, drawScreenSlice } from "./tetris/screen/screen";
import { settings } from "./tetris/settings";

export { isSteering } from "./tetris/control";
export { receive, transmit } from "./tetris/link/match";

// The firmware calls none of these, so they take no flash.
export * from "./tetris/bot/desktop";
export * from "./tetris/desktop/commands";
export * from "./tetris/desktop/menu";
export * from "./tetris/desktop/queries";
export * from "./tetris/desktop/set-up";
export * from "./tetris/versus/desktop";

export function block(): usize {
  return BLOCK;
}

export function blockBytes(): i32 {
  return MAX_BLOCK_BYTES;
}

export function start(seed: i32, held: i32): i32 {
  powerUp(seed, held);
  return takeReport();
}

export function step(inputs: i32): i32 {
  readLevels(inputs);
  control();
  stepOthers();
  const limits = (input.counted & LIMIT_MASK) << LIMIT_REPORT_SHIFT;
  return takeReport() | (input.counted & BUTTON_MASK) | limits;
}

export function draw(): void {
  drawScreen();
}

export function drawSlice(): bool {
  return drawScreenSlice();
}

export function save(kind: BlockKind): void {
  writeBlock(kind);
}

export function saveSlice(): bool {
  return writeSlice(BlockKind.Stored);
}

export function score(): i32 {
  return game.score;
}

export function wantsLog(): bool {
  return settings[Setting.Log] != 0;
}
