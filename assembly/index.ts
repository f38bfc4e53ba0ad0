// The cart's exports; docs/cart-interface.md describes them.
import { BlockKind, BUTTON_MASK } from "./contract";
import { control } from "./control";
import { game } from "./engine/game";
import { input, readLevels } from "./input/inputs";
import { powerUp } from "./power-up";
import { takeReport } from "./report";
import { BLOCK } from "./save/block";
import { writeBlock } from "./save/format";
import { drawScreen } from "./screen/screen";

// The firmware calls none of these, so they take no flash.
export * from "./desktop/commands";
export * from "./desktop/queries";
export * from "./desktop/set-up";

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
