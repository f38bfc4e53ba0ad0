import type { Arrival, InputChange, Replay, ReplayEvent } from "../../console/script/replay.ts";
import { replayUpTo } from "../../console/script/replay.ts";

/** A replay that grows as its game is played. */
export class Recording implements Replay {
  changes: InputChange[] = [];
  events: ReplayEvent[] = [];
  end = 0;

  constructor(
    readonly block: Uint8Array,
    readonly seed?: number,
  ) {}

  /** One that goes on from this step of a replay. */
  static of(replay: Replay, step: number): Recording {
    const { changes, events, end } = replayUpTo(replay, step);
    return Object.assign(new Recording(replay.block, replay.seed), { changes, events, end });
  }

  /** Nothing has reached the cart but time. */
  get isBlank(): boolean {
    return this.changes.length + this.events.length === 0;
  }

  addStep(inputs: number, arrival?: Arrival): void {
    const at = ++this.end;
    if (arrival) this.events.push({ at, ...arrival });
    if (inputs !== (this.changes.at(-1)?.inputs ?? 0)) this.changes.push({ at, inputs });
  }

  /** A copy that ends at the given step. */
  upTo(end: number): Recording {
    return Recording.of(this, end);
  }
}
