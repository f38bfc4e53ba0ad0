// What the console calls. To read the game, begin with core/update-game.ts. To change it, begin with
// the files in declared/.
import { BlockKind, BUTTON_MASK, LIMIT_MASK, LIMIT_REPORT_SHIFT } from "rdc-tetris/console";
import { MAX_BLOCK_BYTES } from "rdc-tetris/console";
import { game } from "./core/game";
import { Setting } from "./declared/settings";
import { input } from "./input/inputs";
import { powerUp } from "./power-up";
import { takeReport } from "./report";
import { BLOCK } from "./save/block";
import { writeBlock, writeSlice } from "./save/format";
import { drawScreen, drawScreenSlice } from "./screen/screen";
import { settings } from "./settings";
import { runMillisecond } from "./step";

export { isSteering } from "./step";
export { receive, transmit } from "./parts/link/match";

// The firmware calls none of these, so they take no flash.
export * from "./desktop/bot";
export * from "./desktop/commands";
export * from "./desktop/match";
export * from "./desktop/menu";
export * from "./desktop/queries";
export * from "./desktop/set-up";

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
  runMillisecond(inputs);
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
