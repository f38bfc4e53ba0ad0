import type { PictureFlags } from "../../../boards/picture-flags.ts";
import { PICTURE_FLAG_NAMES } from "../../../probe/symptoms.ts";
import type { Format } from "../storage/stored-value.ts";

/** What suits the user's own controller. It is remembered, since every later flash needs it too. */
export interface Choices {
  board: string;
  /** Browsers have stored them under this name. */
  cures: PictureFlags;
}

export function flagsWhere(isOn: (name: keyof PictureFlags) => boolean): PictureFlags {
  return Object.fromEntries(
    PICTURE_FLAG_NAMES.map((name) => [name, isOn(name)]),
  ) as Required<PictureFlags>;
}

export const CHOICES: Format<Choices> = {
  name: "flashing",
  description: "choice of panel",
  encode: (choices) => choices,
  decode(data) {
    const { board, cures } = data as Choices;
    return { board: String(board), cures: flagsWhere((name) => cures[name] === true) };
  },
};
