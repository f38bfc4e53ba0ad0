// A position to and from a fumen. Its comment carries the pieces as a quiz: `#Q=[hold](current)next`.
import { encoder, Field } from "tetris-fumen";
import { MAX_SCRIPTED_PIECES } from "./contract.ts";
import type { Cart } from "./tetris-host.ts";
import { UserError } from "../../compiler/user-error.ts";
import { blockOfSetUp } from "./dialect.ts";
import { firstPageOf, type FumenPage } from "./fumen-page.ts";
import { resultOf } from "./result.ts";

const QUIZ = /^#Q=\[([IOTSZJL]?)\]\(([IOTSZJL]?)\)([IOTSZJL]*)/;

export function fumenOf(cart: Cart): string {
  const { board, hold, active, next } = resultOf(cart);
  const field = Field.create(board.join("").replaceAll(".", "_"));
  const [current = "", ...coming] = active ? [active.piece, ...next] : next;
  return encoder.encode([{ field, comment: `#Q=[${hold ?? ""}](${current})${coming.join("")}` }]);
}

/** The block of a game of Practice. A UserError says what is wrong. The cart loses its state. */
export function practiceFromFumen(text: string, cart: Cart, seed: number): Uint8Array {
  const { rows, comment } = pageOf(text);
  // A held piece is dealt first, which leaves the player the same choices.
  const pieces = [...(QUIZ.exec(comment)?.slice(1).join("") ?? "")].slice(0, MAX_SCRIPTED_PIECES);
  const lines = ["mode practice", `seed ${seed >>> 0}`, ...rows.map((row) => `row ${row}`)];
  return blockOfSetUp([...lines, ...pieces.map((piece) => `pieces ${piece}`)], cart);
}

function pageOf(text: string): FumenPage {
  try {
    return firstPageOf(text);
  } catch (error) {
    throw error instanceof UserError ? new UserError(`The fumen ${error.message}.`) : error;
  }
}
