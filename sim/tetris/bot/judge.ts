import { COLUMNS, ROWS } from "../../../assembly/contract.ts";
import type { Cart } from "../../cart.ts";

/** How bad a stack is to go on with: lower is better. */
export function untidiness({ exports }: Cart): number {
  const filled = (x: number, y: number): boolean =>
    x < 0 || x >= COLUMNS || y >= ROWS || (y >= 0 && exports.cellAt(x, y) !== 0);

  let cost = 0;
  for (let x = 0; x < COLUMNS; x++) {
    let covered = false;
    let wellDepth = 0;
    for (let y = 0; y < ROWS; y++) {
      const here = filled(x, y);
      const left = filled(x - 1, y);
      const right = filled(x + 1, y);
      covered ||= here;
      wellDepth = !here && left && right ? wellDepth + 1 : 0;

      if (here) cost += ROWS - y;
      else if (covered) cost += 16;
      if (here !== right || (x === 0 && !here)) cost += 5;
      if (here !== filled(x, y + 1)) cost += 14;
      cost += 4 * wellDepth;
    }
  }
  return cost;
}
