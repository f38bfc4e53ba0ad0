// `rdc-tetris new DIR`.
import { randomInt } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { CART_FILE } from "../compiler/folder/cart-file.ts";
import { jsonIn } from "../compiler/folder/json-file.ts";
import { CONSOLE_LIBRARY, LIBRARY_NAME, ROOT } from "../compiler/paths.ts";
import { UserError } from "../compiler/user-error.ts";
import { concerning } from "./errors.ts";
import { replaceFile } from "./replace-file.ts";

interface Template {
  folder: string;
  /** Those of cart.json in which the copy differs. */
  keys?: object;
  /** Gives the copy's index.ts. */
  edit?(source: string): string;
}

/** What `--from` copies. */
export const TEMPLATES: Record<string, Template> = {
  starter: { folder: "examples/starter" },
  snake: { folder: "examples/snake", keys: { optimise: undefined } },
  remote: { folder: "examples/remote" },
  tuner: {
    folder: "examples/remote",
    keys: { optimise: undefined },
    edit: (source) => source.replace('from "./terminal"', 'from "./tuner"'),
  },
  tetris: { folder: "assembly/tetris", keys: { modes: ["classic"] } },
};

/** Each file's contents, by its path in the cart's folder. */
type Files = [path: string, contents: string | Uint8Array][];

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

function filesIn(folder: string): Files {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => /(?<!\.spec)\.(ts|json|txt|md|png)$/.test(path))
    .map((path) => [path, readFileSync(join(folder, path))]);
}

/** Copies, not paths to this computer's, so that the folder keeps its types wherever it goes. */
function editorFiles(): Files {
  const standard = createRequire(import.meta.url).resolve("assemblyscript/std/assembly/index.d.ts");
  // Only an interface can gain `toFixed`.
  const own = readFileSync(standard, "utf8").replace(
    "declare type Number = _Float;",
    "interface Number extends _Float {}",
  );
  const types: Files = [["assemblyscript.d.ts", own], ...filesIn(CONSOLE_LIBRARY)];
  const note = "// @ts-nocheck A copy for your editor. A change here does not reach the cart.\n";
  const compilerOptions = {
    ...{ target: "esnext", module: "preserve", noLib: true, types: [], noEmit: true },
    ...{ strict: true, strictPropertyInitialization: false, experimentalDecorators: true },
    paths: { [LIBRARY_NAME]: ["./.editor-types/index.ts"] },
  };
  return [
    ["tsconfig.json", json({ compilerOptions, include: ["**/*.ts", ".editor-types/*.d.ts"] })],
    ...types
      .filter(([path]) => !/^(art|overrides|runtime)\b/.test(path))
      .map(([path, text]): Files[0] => [join(".editor-types", path), note + text]),
  ];
}

/** Copies a cart, gives it an id of its own, and says what to do next. It writes over nothing. */
export async function newCart(dir: string, from: string): Promise<string> {
  const source = join(ROOT, TEMPLATES[from].folder);
  const id = randomInt(1, 0xffffffff).toString(16).padStart(8, "0");
  // With no name of its own, a cart has that of its folder.
  const keys = { ...jsonIn(source, CART_FILE), id, name: undefined, ...TEMPLATES[from].keys };
  const files = new Map([...filesIn(source), [CART_FILE, json(keys)], ...editorFiles()]);
  const { edit } = TEMPLATES[from];
  if (edit) files.set("index.ts", edit(`${files.get("index.ts")}`));
  const taken = [...files.keys()].map((path) => join(dir, path)).find(existsSync);
  if (taken) throw new UserError(`${taken} exists already. Name another folder.`);
  await concerning(dir, () => files.forEach((text, path) => replaceFile(join(dir, path), text)));
  const cart = `--cart ${/^[\w./-]+$/.test(dir) ? dir : `"${dir}"`}`;
  return [
    `Made ${join(dir, "index.ts")}. Next:`,
    `  rdc-tetris play ${cart}    plays it, and reloads when you save`,
    `  rdc-tetris test ${cart}    runs its tests`,
    `  rdc-tetris flash ${cart}   puts it on the controller`,
  ].join("\n");
}
