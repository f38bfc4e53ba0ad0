// The contract's functions as lists, read from the declarations that carts and hosts compile against.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./paths.ts";

export interface ContractFunction {
  name: string;
  /** Their names. Each is 32 bits in Wasm. */
  parameters: string[];
  /** "either" leaves it to the cart. */
  result: "value" | "none" | "either";
  optional: boolean;
}

export interface ContractImport extends ContractFunction {
  module: string;
}

const SIGNATURE = /^(?:export declare function | {2})"?([\w.]+)"?(\??)\(([^)]*)\): (.+);$/gm;

function functionsIn(declarations: string): ContractFunction[] {
  return [...declarations.matchAll(SIGNATURE)].map(([, name, mark, parameters, type]) => ({
    name,
    parameters: parameters.match(/\w+(?=:)/g) ?? [],
    result: type === "void" ? "none" : type.endsWith("void") ? "either" : "value",
    optional: mark === "?",
  }));
}

const read = (file: string): string => readFileSync(join(ROOT, "assembly/console", file), "utf8");
const [exported, env] = read("calls.d.ts").split("export interface Env");

export const CONTRACT_EXPORTS: readonly ContractFunction[] = functionsIn(exported);
export const CONTRACT_IMPORTS: readonly ContractImport[] = [
  ...functionsIn(read("hal.ts")).map((found) => ({ module: "hal", ...found })),
  ...functionsIn(env).map((found) => ({ module: "env", ...found })),
];
