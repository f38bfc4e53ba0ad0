// Every number that a host of tetris.wasm needs, in one import.
export * from "../../assembly/console/contract.ts";
export * from "../../assembly/tetris/contract.ts";
