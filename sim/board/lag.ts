import { LagWatch } from "../console/meter/lag.ts";
import type { VirtualBoard } from "./virtual-board.ts";

/** More than the firmware can queue. */
const REMEMBERED_SAMPLES = 1024;

/** How late the firmware begins its steps. A wait for an erase of flash is not the cart's doing. */
export class BoardLag extends LagWatch {
  private readonly sampledAt = new Float64Array(REMEMBERED_SAMPLES);
  private erasesWhenOnTime?: number;

  constructor(private readonly board: VirtualBoard) {
    super();
  }

  /** Call it at each millisecond, with the last step that was sampled and the last that has begun. */
  tick(sampled: number, begun: number): void {
    const { now, flashErases } = this.board;
    this.sampledAt[(sampled + 1) % REMEMBERED_SAMPLES] = now;
    if (sampled === begun) this.erasesWhenOnTime = flashErases;
    if (flashErases !== this.erasesWhenOnTime) return;
    this.add(begun + 1, now - this.sampledAt[(begun + 1) % REMEMBERED_SAMPLES]);
  }
}
