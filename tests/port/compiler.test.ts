import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as assemblyScript from "assemblyscript";
import asc from "assemblyscript/asc";
import { expect, test } from "vitest";
import { prepareCart } from "../../compiler/index.ts";
import { hastenParser } from "../../compiler/asc/parser.ts";
import { playOnV8 } from "../../scripts/tune/v8-reference.ts";
import { call, scratchFolder } from "./support.ts";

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

test("Binaryen's short list of passes leaves no float where it is only part of a constant", async () => {
  const folder = scratchFolder();
  writeFileSync(
    join(folder, "index.ts"),
    `const WIDTH = 128;
     const THIRD = <i32>Math.floor(WIDTH / 3);
     export function step(): i32 { return THIRD + <i32>Math.max(1, 2) + <i32>(WIDTH * 0.25); }
     export function draw(): void {}`,
  );
  const { compiled } = await prepareCart(folder);
  const [line] = playOnV8(compiled.wasm, 4, [{ kind: "instantiate" }, call("step")]);
  expect(parseInt(line)).toBe(42 + 2 + 32);
});
