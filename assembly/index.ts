// The cart's exports; docs/cart-interface.md describes them.
import { BlockKind, BUTTON_MASK } from "./console/contract";
import { control } from "./tetris/control";
import { game } from "./tetris/engine/game";
import { input, readLevels } from "./tetris/input/inputs";
import { powerUp } from "./tetris/power-up";
import { takeReport } from "./tetris/report";
import { BLOCK } from "./tetris/save/block";
import { writeBlock } from "./tetris/save/format";
import { drawScreen } from "./tetris/screen/screen";

// The firmware calls none of these, so they take no flash.
export * from "./tetris/bot/desktop";
export * from "./tetris/desktop/commands";
export * from "./tetris/desktop/queries";
export * from "./tetris/desktop/set-up";

export function block(): usize {
  return BLOCK;
}

export function start(seed: i32, held: i32): i32 {
  powerUp(seed, held);
  return takeReport();
}

export function step(inputs: i32): i32 {
  readLevels(inputs);
  control();
  return takeReport() | (input.counted & BUTTON_MASK);
}

export function draw(): void {
  drawScreen();
}

export function save(kind: BlockKind): void {
  writeBlock(kind);
}

export function score(): i32 {
  return game.score;
}
