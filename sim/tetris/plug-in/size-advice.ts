// When Tetris is too large: which modes bring in each part, and how to leave some out.
import { posix } from "node:path";
import type { SizeAdvice } from "../../../compiler/checks/usage.ts";
import { CART_FILE } from "../../../compiler/folder/cart-file.ts";
import { scriptNameOf } from "../../console/names.ts";
import type { CheckedMode } from "./modes.ts";

/** By the start of a file's path: its heading, and the rules or fields of a mode that need it. */
const PARTS: [paths: RegExp, heading: string, needs?: string[]][] = [
  [/^parts\/link\//, "Link", ["Linked"]],
  [/^parts\/bot\//, "the bot", ["Autopilot", "Coach", "Opponent"]],
  [/^(parts|save)\/opponent/, "the opponent", ["Opponent"]],
  [/^parts\/(attacks|others)|^screen\/other-side/, "matches", ["Opponent", "Linked"]],
  [/^parts\/garbage/, "garbage", ["garbageRows", "Opponent", "Linked"]],
  [/^screen\/panel|^parts\/finesse/, "the panel and finesse", ["Panels", "Coach"]],
  [/^screen\/preview/, "previews", ["Previews", "SideBar"]],
  [/^parts\/kicks/, "kicks", ["Kicks"]],
  [/^parts\/bonuses/, "bonuses", ["Bonuses"]],
  [/^declared\//, "the words, modes, settings and pieces"],
  [/^menu\/|^screen\/(menu-pages|self-test)/, "the menu"],
  [/^save\//, "saves"],
  [/^screen\//, "the screen"],
  [/^(core|input)\//, "the core"],
];
const MOST_NAMES = 4;

export function sizeAdviceFor(
  shownAs: string,
  built: CheckedMode[],
  rules: Record<string, number>,
): SizeAdvice {
  const namesOf = (modes: CheckedMode[]): string[] =>
    modes.map(({ declared }) => scriptNameOf(declared.name));
  const usersOf = (needs: string[]): string => {
    const names = namesOf(
      built.filter(({ row, declared }) =>
        needs.some((need) => declared.flags & rules[need] || row[need]),
      ),
    );
    if (!names.length) return "";
    return `, for ${names.length > MOST_NAMES ? `${names.length} modes` : names.join(", ")}`;
  };
  const fewer = namesOf(built.slice(0, built.length > 2 ? 2 : 1));
  return {
    headingOf(file) {
      const [, heading = file, needs = []] =
        PARTS.find(([paths]) => paths.test(posix.relative(shownAs, file))) ?? [];
      return heading + usersOf(needs);
    },
    place: posix.join(shownAs, CART_FILE),
    remedy:
      built.length > 1
        ? `To make room, build fewer modes: put "modes": ${JSON.stringify(fewer).replace(",", ", ")} in ${CART_FILE}, ` +
          `or add --modes ${fewer} to the command. A part goes when no mode needs it.`
        : '"modes" has one mode already, so make your own code or data smaller.',
  };
}
