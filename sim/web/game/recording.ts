import type { InputChange, Replay } from "../../console/script/replay.ts";

/** A replay that grows as its game is played. */
export class Recording implements Replay {
  readonly changes: InputChange[] = [];
  end = 0;

  constructor(readonly block: Uint8Array) {}

  addStep(inputs: number): void {
    this.end++;
    if (inputs !== (this.changes.at(-1)?.inputs ?? 0)) this.changes.push({ at: this.end, inputs });
  }
}
