// `rdc-tetris new DIR`.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { UserError } from "../compiler/user-error.ts";
import { concerning } from "./errors.ts";
import { CONSOLE_LIBRARY, LIBRARY_NAME, ROOT } from "../compiler/paths.ts";

/** Only an editor reads it, to know AssemblyScript's types and the console's library. */
function editorSettings(): string {
  const portable = (path: string): string => path.replaceAll("\\", "/");
  const standard = createRequire(import.meta.url).resolve("assemblyscript/std/assembly.json");
  const settings = {
    extends: portable(standard),
    compilerOptions: { paths: { [LIBRARY_NAME]: [portable(join(CONSOLE_LIBRARY, "index.ts"))] } },
    include: ["./**/*.ts"],
  };
  return `${JSON.stringify(settings, null, 2)}\n`;
}

/** Makes a small cart that runs, and says what to do next. It writes over nothing. */
export async function newCart(dir: string): Promise<string> {
  const files = Object.entries({
    "index.ts": readFileSync(join(ROOT, "examples/starter/index.ts"), "utf8"),
    "tsconfig.json": editorSettings(),
  }).map(([name, text]) => ({ path: join(dir, name), text }));
  const taken = files.find(({ path }) => existsSync(path));
  if (taken) throw new UserError(`${taken.path} exists already. Name another folder.`);
  await concerning(dir, () => {
    mkdirSync(dir, { recursive: true });
    for (const { path, text } of files) writeFileSync(path, text);
  });
  const cart = `--cart ${/^[\w./-]+$/.test(dir) ? dir : `"${dir}"`}`;
  return [
    `Made ${files[0].path}. Next:`,
    `  rdc-tetris play ${cart}    plays it, and reloads when you save`,
    `  rdc-tetris flash ${cart}   puts it on the controller`,
  ].join("\n");
}
