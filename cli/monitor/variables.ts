// `--watch`: reads variables from the running chip, and prints those that have changed.
import type { PreparedCart } from "../../compiler/prepared-cart.ts";
import { UserError } from "../../compiler/user-error.ts";
import type { RunningBoard } from "../../probe/follow-log.ts";
import type { FollowedGame } from "../../sim/console/script/followed-game.ts";
import { type Span, Watch } from "../../sim/console/watch.ts";
import type { Builds } from "./builds.ts";
import { printAt } from "./print.ts";

/** Faster than this, nobody could read them. */
const READING_GAP_STEPS = 100;

function watchOf({ compiled, info }: PreparedCart, name: string): Watch | UserError {
  try {
    return new Watch({ ...info, variables: compiled.variables }, name);
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}

export class WatchedVariables {
  private readonly watches: { cart: PreparedCart; watch: Watch; shown?: string }[];
  private last?: { game: FollowedGame; step: number; hadEnded: boolean };
  private isReading = false;

  /** Each name must be known to at least one of the carts. */
  constructor(
    carts: readonly PreparedCart[],
    private readonly builds: Builds,
    names: readonly string[],
  ) {
    this.watches = [...new Set(names)].flatMap((name) => {
      const tries = carts.map((cart) => ({ cart, watch: watchOf(cart, name) }));
      const found = tries.flatMap(({ cart, watch }) =>
        watch instanceof Watch ? { cart, watch } : [],
      );
      if (found.length) return found;
      throw tries[0].watch;
    });
  }

  /** The reading goes on between the next looks at the log. */
  follow(game: FollowedGame | undefined, step: number, board: RunningBoard): void {
    // A board whose count has gone back is starting again, and its RAM is not the cart's yet.
    if (!game || this.isReading || step < game.end) return;
    const { last } = this;
    // The values at a trap are worth a last reading.
    const hadEnded = game.ending !== undefined;
    const isSame = last?.game === game && last.hadEnded === hadEnded;
    if (isSame && step < last.step + READING_GAP_STEPS) return;
    this.last = { game, step, hadEnded };
    void this.readAll(game, step, board);
  }

  private async readAll({ crc }: FollowedGame, step: number, board: RunningBoard): Promise<void> {
    const build = this.builds.get(crc);
    if (!build) return;
    this.isReading = true;
    const { globalsAt, workBytes } = build.chip.packed;
    for (const one of this.watches.filter(({ cart }) => cart === build.cart)) {
      const read = ({ space, at, bytes }: Span): Promise<Uint8Array> =>
        board.read(board.cartRam + (space === "globals" ? globalsAt : workBytes) + at, bytes);
      const shown = one.watch.show(await one.watch.valueThrough(read));
      if (shown !== one.shown) printAt(step, `${one.watch.name} = ${shown}`);
      one.shown = shown;
    }
    this.isReading = false;
  }
}
