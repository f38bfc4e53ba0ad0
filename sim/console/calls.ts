// The contract's functions as a host in TypeScript sees them.
import type * as hal from "../../assembly/console/hal.ts";

/* eslint-disable @typescript-eslint/ban-ts-comment -- The clash is only in a program that has both. */
declare global {
  // @ts-ignore AssemblyScript's types, as the contract names them. The compiler's package has them too.
  type i32 = number;
  // @ts-ignore The same.
  type usize = number;
}

export type HalImports = typeof hal;
export type { Env as EnvImports, Exports as ConsoleExports } from "../../assembly/console/calls";
