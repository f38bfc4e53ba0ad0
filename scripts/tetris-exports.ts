// Before `npm run types`: writes the types of Tetris's exports, as a host sees them.
import { join } from "node:path";
import ts from "typescript";
import { replaceFile } from "../cli/replace-file.ts";
import { ROOT } from "../compiler/paths.ts";
import * as contract from "../sim/tetris/contract.ts";
import { TETRIS_SOURCE } from "../sim/tetris/files.ts";

/** Wasm has numbers alone, but the contract's enums say more. */
function hostType(node?: ts.TypeNode, truth = "number"): string {
  const type = node?.getText() ?? "void";
  return type in contract ? `tetris.${type}` : ({ void: type, bool: truth }[type] ?? "number");
}

const entry = join(TETRIS_SOURCE, "index.ts");
const program = ts.createProgram([entry], { noLib: true, types: [] });
const checker = program.getTypeChecker();
const cart = checker.getSymbolAtLocation(program.getSourceFile(entry)!)!;
const methods = checker.getExportsOfModule(cart).map((symbol) => {
  const [signature] = checker.getTypeOfSymbol(symbol).getCallSignatures();
  const { parameters, type } = signature.getDeclaration();
  const typed = parameters.map((it) => `${it.name.getText()}: ${hostType(it.type, "boolean")}`);
  return `  ${symbol.name}(${typed.join(", ")}): ${hostType(type)};\n`;
});

replaceFile(
  join(ROOT, "sim/tetris/exports.ts"),
  '// Generated from assembly/tetris/index.ts by "npm run types". Do not edit.\n' +
    `import type * as tetris from "./contract.ts";\n\n` +
    `export interface CartExports {\n${methods.sort().join("")}}\n`,
);
