// `Math.random` starts from the console's seed, so that a replay draws the same numbers.
import { powerUpSeed } from "rdc-tetris/console/runtime/env";

class PowerUp {
  /** It is read at power-up and not at the first draw, so that a snapshot holds it. */
  @lazy static readonly seed: u32 = powerUpSeed();
}

/** Within the library's math.ts this hides the standard import, which gives a float. */
// eslint-disable-next-line @typescript-eslint/no-unused-vars -- The standard `random` calls it.
function seed(): f64 {
  return reinterpret<f64>(u64(PowerUp.seed));
}
