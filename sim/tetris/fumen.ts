// A position to and from a fumen. Its comment carries the pieces as a quiz: `#Q=[hold](current)next`.
import { encoder, Field } from "tetris-fumen";
import type { Cart } from "./tetris-host.ts";
import { UserError } from "../../compiler/user-error.ts";
import { blockOfSetUp } from "./dialect.ts";
import { firstPageOf } from "./fumen-page.ts";
import { piecesOfQuiz } from "./fumen-quiz.ts";
import { resultOf } from "./result.ts";
import { mostScriptedPieces } from "./set-up.ts";

/** Fumen knows only the usual letters. Other cells become grey, and other pieces are left out. */
export function fumenOf(cart: Cart): string {
  const { board, hold, active, next } = resultOf(cart);
  const field = Field.create(
    board
      .join("")
      .replace(/[^.IOTSZJL]/g, "X")
      .replaceAll(".", "_"),
  );
  const isUsual = (letter?: string | null): boolean => /^[IOTSZJL]$/.test(letter ?? "");
  const [current = "", ...coming] = [active?.piece, ...next].filter(isUsual);
  return encoder.encode([
    { field, comment: `#Q=[${isUsual(hold) ? hold : ""}](${current})${coming.join("")}` },
  ]);
}

/** The block of a game of Practice. A UserError says what is wrong. The cart loses its state. */
export function practiceFromFumen(text: string, cart: Cart, seed: number): Uint8Array {
  const { rows, quiz } = positionOf(text);
  if (!cart.declared.modes.some(({ name, isBuilt }) => name === "Practice" && isBuilt)) {
    throw new UserError("A fumen opens in Practice, which this build leaves out.");
  }
  const pieces = quiz.slice(0, mostScriptedPieces(cart.declared));
  const lines = ["mode practice", `seed ${seed >>> 0}`, ...rows.map((row) => `row ${row}`)];
  return blockOfSetUp([...lines, ...pieces.map((piece) => `pieces ${piece}`)], cart);
}

function positionOf(text: string): { rows: string[]; quiz: string[] } {
  try {
    const { rows, comment } = firstPageOf(text);
    return { rows, quiz: piecesOfQuiz(comment) };
  } catch (error) {
    throw error instanceof UserError ? new UserError(`The fumen ${error.message}.`) : error;
  }
}
