// An ESLint rule that holds the directions of import, and forbids circles. Imports of types count
// too, which the usual plug-ins pass over. It is JavaScript because ESLint loads it as it is.
import { existsSync, readFileSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import typescript from "typescript";

/** @typedef {{ file: string, position: number }} Import */
/** @typedef {Record<string, string[]>} Places */

/** @param {string} file @param {string} text @returns {Import[]} */
function importsIn(file, text) {
  return typescript
    .preProcessFile(text)
    .importedFiles.filter(({ fileName }) => fileName.startsWith("."))
    .map(({ fileName, pos }) => {
      // AssemblyScript leaves the extension out.
      const named = resolve(dirname(file), fileName);
      const found = [`${named}.ts`, resolve(named, "index.ts")].find(existsSync);
      return { file: found ?? named, position: pos };
    });
}

/** @type {Map<string, string[]>} */
const importsOnDisk = new Map();

/** @param {string} file @returns {string[]} */
function importedBy(file) {
  if (!importsOnDisk.has(file)) {
    const imports = existsSync(file) ? importsIn(file, readFileSync(file, "utf8")) : [];
    importsOnDisk.set(
      file,
      imports.map((found) => found.file),
    );
  }
  return importsOnDisk.get(file) ?? [];
}

/** The shortest chain of imports. @param {string} from @param {string} to */
function chainBetween(from, to) {
  const chains = new Map([[from, [from]]]);
  for (const [file, chain] of chains) {
    if (file === to) return chain;
    for (const next of importedBy(file)) if (!chains.has(next)) chains.set(next, [...chain, next]);
  }
  return undefined;
}

/** @type {import("eslint").Rule.RuleModule} */
export const importRule = {
  meta: { type: "problem", schema: [{ type: "object" }] },
  create: ({ cwd, filename, options, sourceCode, report }) => ({
    Program() {
      /** @type {Places} What each place may import, besides its own files. */
      const places = options[0];
      /** @type {(file: string) => string} */
      const named = (file) => relative(cwd, file).replaceAll(sep, "/");
      const place = Object.keys(places).find((start) => named(filename).startsWith(start));
      const allowed = place ? [place, ...places[place]] : [""];
      importsOnDisk.delete(filename);

      for (const { file, position } of importsIn(filename, sourceCode.text)) {
        const loc = sourceCode.getLocFromIndex(position);
        if (!allowed.some((start) => named(file).startsWith(start))) {
          report({ loc, message: `${place} may import only ${allowed.join(", ")}` });
        }
        const circle = chainBetween(file, filename);
        if (circle) report({ loc, message: `A circle: ${circle.map(named).join(" > ")}` });
      }
    },
  }),
};
