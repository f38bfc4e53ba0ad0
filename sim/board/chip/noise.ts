import { Random } from "../../console/random.ts";
import type { Part } from "./peripheral.ts";

/** All that is left to chance, from one seed. */
export class Noise implements Part {
  state = { drawn: 0 };

  constructor(private readonly seed: number) {}

  /** A fresh generator each time, so that a snapshot need only hold a count. */
  draw(): Random {
    return new Random(new Random(this.seed).next() + this.state.drawn++);
  }
}
