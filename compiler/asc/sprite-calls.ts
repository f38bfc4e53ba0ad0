// Finds each `loadSprite("ship.png")` in a cart, and puts the sprite's word in place of the name.
// Only those files are read, so other pictures may lie in the folder.
import { join } from "node:path";
import type { Parser, Source } from "assemblyscript";
import type { SpriteArt } from "../../assembly/console/art/art.ts";
import { pngPathOf, readSprite } from "../folder/png-file.ts";
import { spriteBytes } from "../link/sprite-bytes.ts";
import { LIBRARY_NAME } from "../paths.ts";
import { UserError } from "../user-error.ts";
import { sourceReads } from "./source-reads.ts";
import { nodesIn, refuseAt, type Syntax } from "./syntax.ts";

const FUNCTION = "loadSprite";
/** No chip has room for more beside the console. */
const MOST_BYTES = 56_000;

/** What a file calls that function. */
function namesIn(syntax: Syntax, { statements }: Source): string[] {
  return statements
    .filter((statement) => statement instanceof syntax.ImportStatement)
    .flatMap(({ namespaceName, declarations, path }) => {
      if (namespaceName) return [`${namespaceName.text}.${FUNCTION}`];
      if (path.value !== LIBRARY_NAME) return [];
      const imported = declarations?.filter(({ foreignName }) => foreignName.text === FUNCTION);
      return imported?.map(({ name }) => name.text) ?? [];
    });
}

/** Gives the pictures in the order of their numbers. */
export function takeSprites(syntax: Syntax, { sources }: Parser, folder: string): SpriteArt[] {
  const sprites = new Map<string, SpriteArt>();
  let allBytes = 0;
  const wordOf = (name: string): number => {
    sourceReads.emit("read", join(folder, name));
    const path = pngPathOf(folder, name);
    sourceReads.emit("read", join(folder, path));
    if (!sprites.has(path)) {
      sprites.set(path, readSprite(folder, path));
      allBytes += spriteBytes(sprites.get(path)!).length;
    }
    if (allBytes > MOST_BYTES) {
      throw new UserError(
        `the pictures need too much flash: ${allBytes} bytes with ${path}. Use fewer or smaller ones.`,
      );
    }
    const { width, height } = sprites.get(path)!;
    return width | (height << 8) | ([...sprites.keys()].indexOf(path) << 16);
  };
  for (const source of sources.filter((it) => !it.isLibrary && it.text.includes(FUNCTION))) {
    const names = namesIn(syntax, source);
    for (const call of nodesIn(syntax, source)) {
      if (!(call instanceof syntax.CallExpression && names.includes(`${call.expression.range}`)))
        continue;
      const [name] = call.args;
      if (!(name instanceof syntax.StringLiteralExpression)) {
        refuseAt(
          call,
          `write the file's name out, like ${FUNCTION}("ship.png"). The chip has no files, so the build reads it.`,
        );
      }
      try {
        const word = i64_new(wordOf(name.value));
        call.args[0] = syntax.Node.createIntegerLiteralExpression(word, name.range);
      } catch (error) {
        if (error instanceof UserError) refuseAt(call, error.message);
        throw error;
      }
    }
  }
  return [...sprites.values()];
}
