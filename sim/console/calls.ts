// The contract's functions as a host in TypeScript sees them.
import type * as hal from "../../assembly/console/hal.ts";

declare global {
  // AssemblyScript's types, as the contract names them. Wasm gives a truth value as 0 or 1.
  type i32 = number;
  type usize = number;
  type bool = number;
}

export type HalImports = typeof hal;
export type { Env as EnvImports, Exports as ConsoleExports } from "../../assembly/console/calls";
