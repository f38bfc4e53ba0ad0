// What scripts and results mean for Tetris.
import { BlockKind, Report } from "../../assembly/console/contract.ts";
import { Dropped, REVISION, State } from "../../assembly/tetris/contract.ts";
import type { Cart } from "./tetris-host.ts";
import { Dialect, type Outcome, type SetUpLines } from "../console/script/dialect.ts";
import { parseScript } from "../console/script/parse.ts";
import { UserError } from "../../compiler/user-error.ts";
import { findFumen } from "./fumen-text.ts";
import { resultOf } from "./result.ts";
import { revisionOf } from "./revision.ts";
import { SetUp } from "./set-up.ts";
import { summarise } from "./summary.ts";

export class TetrisDialect extends Dialect<Cart> {
  override readonly hasSnapshots = true;

  /** `released` is releases/revision-1.wasm. Only recorded games need it. */
  constructor(
    cart: Cart,
    private readonly released: Cart = cart,
  ) {
    super(cart);
  }

  override setUpLines(): SetUpLines {
    return new SetUp(this.cart);
  }

  override cartFor(block: Uint8Array): Cart {
    return revisionOf(block) === 1 ? this.released : this.cart;
  }

  override openState(bytes: Uint8Array): Uint8Array {
    const cart = this.cartFor(bytes);
    const isLater = revisionOf(bytes) > REVISION;
    if (isLater || bytes.length > cart.blockBytes || !(cart.start(bytes) & Report.Loaded)) {
      throw new UserError("is damaged or incomplete, or comes from a later version");
    }
    const block = cart.save(BlockKind.Snapshot);
    this.cart.start(bytes);
    const dropped = this.cart.exports.dropped();
    if (dropped === Dropped.NotBuilt) {
      throw new UserError("holds a game whose mode or pieces this build does not have");
    }
    // The released cart drops such a game without a word, and also one whose values today's clamps.
    if (dropped || positionOf(cart) !== positionOf(this.cart)) {
      throw new UserError("holds an impossible game, such as a piece inside filled cells");
    }
    return block;
  }

  override adviceFor(word: string): string | undefined {
    if (!findFumen(word)) return undefined;
    return 'this is a fumen. Write the word "fumen" before it, or use "Paste fumen" in the page';
  }

  override isInPlay({ exports }: Cart): boolean {
    return [State.Spawn, State.Falling].includes(exports.state());
  }

  override outcomeOf(cart: Cart): Outcome {
    const result = resultOf(cart);
    const { mode, score, lines } = result;
    return {
      json: result,
      summary: summarise(result),
      title: `${mode}, score ${score}, rows ${lines}`,
      fileName: `tetris-${mode}-${score}`,
    };
  }
}

/** As much of a result as every revision gives. */
function positionOf(cart: Cart): string {
  return JSON.stringify({ ...resultOf(cart), pieces: 0, finesse: 0 });
}

/** The block that a script's set-up lines make. The cart loses its own state. */
export function blockOfSetUp(lines: readonly string[], cart: Cart): Uint8Array {
  return parseScript(lines.join("\n"), new TetrisDialect(cart)).block;
}
