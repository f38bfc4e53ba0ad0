// Checks the texts that are written in the code, not in words.ts, as far as their place is known.
import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { CallExpression, Expression } from "assemblyscript";
import { LARGE_FONT } from "../../../assembly/console/art/large-font.ts";
import { SMALL_FONT } from "../../../assembly/console/art/small-font.ts";
import { Font, PICTURE_LEFT, PICTURE_WIDTH } from "../../../assembly/console/contract.ts";
import { nodesIn, refuseAt, type Syntax } from "../../../compiler/asc/syntax.ts";
import { placeOf } from "./read.ts";
import { type Room, textOf } from "./text.ts";

/** The functions that print their first argument, with the `words` whose room it gets, if any do. */
const PRINTERS = new Map([
  ["drawRow", "HUD"],
  ["drawHint", "LEFT_HINT"],
  ["drawLabel", "LEFT_HINT"],
  ["drawFigure", "LEFT_HINT"],
  ["drawPoints", "LEFT_HINT"],
  ["print", undefined],
  ["printPair", undefined],
]);
/** The most that any place could hold: the large font's signs, in the small font's numbers. */
const ANY_ROOM: Room = { font: Font.Large, letters: PICTURE_WIDTH / SMALL_FONT.width, lines: 20 };

/** Only files with such a call are worth parsing. */
const MAY_HOLD_TEXT = /\b(ascii|text)\s*\(|\b(print|draw)\w*\(\s*["'`]/;
const NOT_BUILT = /(^|\/)(\.|node_modules\/)|\.(d|spec)\.ts$/;

export function checkTextsInCode(
  syntax: Syntax,
  folder: string,
  shownAs: string,
  roomOfWords: (name: string) => Room,
): void {
  for (const file of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    const path = file.replaceAll(sep, "/");
    if (!path.endsWith(".ts") || NOT_BUILT.test(path)) continue;
    const code = legacyHookDecode(readFileSync(join(folder, path)));
    if (!MAY_HOLD_TEXT.test(code)) continue;
    const parser = new syntax.Parser();
    parser.parseFile(code, posix.join(shownAs, path), false);
    for (const node of nodesIn(syntax, parser.sources[0])) {
      if (node instanceof syntax.CallExpression) checkCall(syntax, node, roomOfWords);
    }
  }
}

function checkCall(
  syntax: Syntax,
  call: CallExpression,
  roomOfWords: (name: string) => Room,
): void {
  const name = `${call.expression.range}`;
  const [first] = call.args;
  if (name === "ascii") checkLiteral(syntax, first, ANY_ROOM);
  if (name === "text") checkLiteral(syntax, call.args[2], roomOfLibraryText(call));
  if (!PRINTERS.has(name)) return;
  if (writtenIn(syntax, first) !== undefined) {
    refuseAt(
      first,
      `${name} cannot take a text in quotes. Add it to declared/words.ts, and use its name, like HUD.title.`,
    );
  }
  const words = PRINTERS.get(name);
  if (words && first instanceof syntax.CallExpression && `${first.expression.range}` === "ascii")
    checkLiteral(syntax, first.args[0], roomOfWords(words));
}

/** For the library's `text(x, y, line, ink, paper, font)`. */
function roomOfLibraryText({ args }: CallExpression): Room {
  const font = `${args[5]?.range}` === "Font.Small" ? Font.Small : Font.Large;
  const { width } = args[5] && `${args[5].range}` !== "Font.Large" ? SMALL_FONT : LARGE_FONT;
  const letters = Math.floor((PICTURE_LEFT + PICTURE_WIDTH - Number(`${args[0]?.range}`)) / width);
  // An x that is worked out may be meant to move a long text across the screen.
  return { font, letters: Number.isNaN(letters) ? Infinity : Math.max(letters, 0) };
}

/** What stands between the quotes, without a template's values. */
function writtenIn(syntax: Syntax, node?: Expression): string | undefined {
  if (node instanceof syntax.TemplateLiteralExpression) return node.parts.join("");
  return node instanceof syntax.StringLiteralExpression ? node.value : undefined;
}

function checkLiteral(syntax: Syntax, node: Expression, room: Room): void {
  const value = writtenIn(syntax, node);
  if (value === undefined) return;
  if (value.includes("{"))
    refuseAt(node, 'the font has no "{", and marks work only in declared/words.ts.');
  textOf("this text", { value, place: placeOf(node) }, room);
}
