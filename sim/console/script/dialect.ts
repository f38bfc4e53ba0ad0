// What scripts and results mean for a cart of which nothing is known. A game may say more.
import type { CartHost } from "../host.ts";
import { UserError } from "../../../compiler/user-error.ts";
import type { Replay } from "./replay.ts";
import { quoteBytes } from "./serial.ts";
import type { Words } from "./words.ts";

export type Start = Pick<Replay, "block" | "seed">;

/** Reads the lines of one script that are neither `at` nor `state`. */
export interface SetUpLines {
  readonly keywords: readonly string[];
  /** Those that may stand beside `state`. */
  readonly besideState: readonly string[];
  read(keyword: string, words: Words): void;
  toStart(): Start;
}

/** How a replay ended, as `run` prints it and a download names it. */
export interface Outcome {
  json: object;
  summary: string;
  /** A few words with `score N` among them, if the cart has one. */
  title: string;
  fileName: string;
}

class SeedLine implements SetUpLines {
  readonly keywords = ["seed"];
  readonly besideState = this.keywords;
  private seed = 1;
  private line?: number;

  read(_: string, words: Words): void {
    if (this.line) words.fail(`"seed" was already given on line ${this.line}`);
    this.line = words.line;
    this.seed = words.integer("a seed", 0, 0xffffffff);
  }

  toStart(): Start {
    return { block: new Uint8Array(), seed: this.seed };
  }
}

/** Reading a script may use the carts, which then lose their state. */
export class Dialect<Host extends CartHost = CartHost> {
  /** Whether a block is all that a game starts from, with no seed. */
  readonly hasSnapshots: boolean = false;

  constructor(readonly cart: Host) {}

  setUpLines(): SetUpLines {
    return new SeedLine();
  }

  /** What to do with a file whose first word is no keyword, if the game knows that word's kind. */
  adviceFor?(word: string): string | undefined;

  /** The cart that plays a game from this block as it was recorded. */
  // eslint-disable-next-line @typescript-eslint/no-unused-vars
  cartFor(_block: Uint8Array): Host {
    return this.cart;
  }

  /** A recorded block at its full length. A UserError says what is wrong with it. */
  openState(bytes: Uint8Array): Uint8Array {
    const { blockBytes } = this.cartFor(bytes);
    if (bytes.length > blockBytes) {
      throw new UserError(`is another cart's: this one stores ${blockBytes} bytes`);
    }
    const block = new Uint8Array(blockBytes);
    block.set(bytes);
    return block;
  }

  /** Whether a log that stops here has probably lost its end. */
  // eslint-disable-next-line @typescript-eslint/no-unused-vars
  isInPlay(_cart: Host): boolean {
    return false;
  }

  /** `sent` is what the cart has transmitted. */
  outcomeOf(cart: Host, sent: readonly number[] = []): Outcome {
    const { name } = cart.info;
    const score = cart.score() ?? null;
    const lines = [`cart   ${name}`, `score  ${score ?? "-"}`];
    if (cart.exports.transmit) lines.push(`sent   ${quoteBytes(sent)}`);
    return {
      json: { cart: name, score, sent: sent.map((byte) => String.fromCharCode(byte)).join("") },
      summary: lines.join("\n"),
      title: score === null ? name : `${name}, score ${score}`,
      fileName: score === null ? name : `${name}-${score}`,
    };
  }
}
