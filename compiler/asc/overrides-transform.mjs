// A compiler plug-in that fits AssemblyScript's library to the chip. A file in
// assembly/console/overrides/ joins the library's file of the same path, and sees all its names.
// What it exports takes the place of the standard function or method; the rest is added.
import { readdirSync, readFileSync } from "node:fs";
import { URL } from "node:url";
import { NewExpression, Parser, ThrowStatement } from "assemblyscript";
import { Transform } from "assemblyscript/transform";
import { replaceNodes, tokensOf } from "./ascii-transform.mjs";

const OVERRIDES = new URL("../../assembly/console/overrides/", import.meta.url);

export default class OverridesTransform extends Transform {
  /** @override @param {Parser} parser */
  afterParse({ sources }) {
    for (const file of readdirSync(OVERRIDES, { recursive: true, encoding: "utf8" })) {
      if (!file.endsWith(".ts")) continue;
      const path = file.replaceAll("\\", "/");
      const standard = sources.find((source) => source.normalizedPath === `~lib/${path}`);
      const own = new Parser(this.program.diagnostics);
      own.parseFile(readFileSync(new URL(path, OVERRIDES), "utf8"), `~lib/${path}`, false);
      for (const statement of own.sources[0].statements) {
        if (`${statement.range}`.startsWith("export ")) {
          override(standard?.statements ?? [], statement, path);
        } else add(standard?.statements ?? [], statement);
      }
    }
    for (const source of sources) {
      if (source.isLibrary && source.text.includes("throw new")) replaceNodes(source, abortOfThrow);
    }
  }
}

/** Of a class or a namespace, only the members that `own` has are replaced.
 * @param {any[]} standard @param {any} own @param {string} path */
function override(standard, own, path) {
  const index = standard.findIndex(({ name }) => name?.text === own.name.text);
  if (index < 0) throw new Error(`AssemblyScript's ${path} has no ${own.name.text} to override.`);
  if (!own.members) standard[index] = own;
  else for (const member of own.members) override(standard[index].members, member, path);
}

/** A class that the library has already gains the members.
 * @param {any[]} standard @param {any} own */
function add(standard, own) {
  const namesake = own.members && standard.find(({ name }) => name?.text === own.name.text);
  if (namesake) namesake.members.push(...own.members);
  else standard.push(own);
}

/** A `throw` stores its file's name in RAM, and the tools find the place without it.
 * @param {import("assemblyscript").Node} node */
function abortOfThrow(node) {
  if (!(node instanceof ThrowStatement && node.value instanceof NewExpression)) return undefined;
  const code = `{ abort(${node.value.args[0]?.range ?? ""}); while (true) unreachable(); }`;
  return new Parser().parseStatement(tokensOf(code, node));
}
