import { UserError } from "./user-error.ts";

export interface Problem {
  /** Like `index.ts:95`, or a file's name alone. */
  place: string;
  message: string;
}

/** Why a cart does not build, as a list and as one text. */
export class CartProblems extends UserError {
  constructor(
    readonly problems: readonly Problem[],
    text = problems.map(({ place, message }) => `${place}: ${message}`).join("\n"),
  ) {
    super(text);
  }
}

export function refuse(place: string, message: string): never {
  throw new CartProblems([{ place, message }]);
}
