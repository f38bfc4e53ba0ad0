// Dig's rows. Each covers the hole of the one below, so they stay together on the floor.
import { nextRandom } from "rdc-tetris/console";
import { COLUMNS } from "../contract";
import { putGarbage, raiseBoard } from "./board";
import { Game, game } from "./game";
import { rules } from "./modes";

const GENERATOR = changetype<usize>(game) + offsetof<Game>("garbageRandom");

function rowsStanding(): i32 {
  return min(<i32>rules.garbageRows, <i32>rules.goalRows - game.garbageCleared);
}

export function raiseDueGarbage(): void {
  for (; game.garbageDue > 0; game.garbageDue--) {
    const shift = 1 + (nextRandom(GENERATOR) % (COLUMNS - 1));
    game.garbageHole = (game.garbageHole + shift) % COLUMNS;
    raiseBoard(1);
    putGarbage(1, game.garbageHole);
  }
}

/** Call at a lock, with the full rows still on the board. */
export function countGarbageCleared(): void {
  const standing = rowsStanding();
  const cleared = popcnt(game.fullRows & ((1 << standing) - 1));
  game.garbageCleared += cleared;
  game.garbageDue = rowsStanding() - (standing - cleared);
}
