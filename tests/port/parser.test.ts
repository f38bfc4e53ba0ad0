import * as assemblyScript from "assemblyscript";
import asc from "assemblyscript/asc";
import { expect, test } from "vitest";
import { hastenParser } from "../../tools/cart/parser.ts";

const { ASTBuilder, Parser } = assemblyScript;

function parsed(path: string, text: string) {
  const parser = new Parser();
  parser.parseFile(text, `${path}.ts`, false);
  return {
    errors: () => parser.diagnostics.length,
    tree: () => ASTBuilder.build(parser.sources[0]),
  };
}

test("the hastened parser gives the standard library the same trees, and no other file's errors wait", () => {
  const files = Object.entries(asc.libraryFiles);
  const trees = () => files.map(([name, text]) => parsed(name, text).tree());
  const eager = trees();
  hastenParser(assemblyScript, new Set([...Object.keys(asc.libraryFiles), "trusted"]));
  expect(trees()).toEqual(eager);

  const broken = "function f(): void { let = ; }";
  expect(parsed("trusted", broken).errors()).toBe(0);
  expect(parsed("own", broken).errors()).toBeGreaterThan(0);
});
