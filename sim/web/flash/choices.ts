import type { Cures } from "../../../boards/picture-flags.ts";
import { CURE_NAMES } from "../../../probe/symptoms.ts";
import type { Format } from "../storage/stored-value.ts";

/** What suits the user's own controller. It is remembered, since every later flash needs it too. */
export interface Choices {
  board: string;
  cures: Cures;
}

export function curesWhere(isOn: (name: keyof Cures) => boolean): Cures {
  return Object.fromEntries(CURE_NAMES.map((name) => [name, isOn(name)])) as Required<Cures>;
}

export const CHOICES: Format<Choices> = {
  name: "flashing",
  description: "choice of panel",
  encode: (choices) => choices,
  decode(data) {
    const { board, cures } = data as Choices;
    return { board: String(board), cures: curesWhere((name) => cures[name] === true) };
  },
};
