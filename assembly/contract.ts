// Every number that a host of tetris.wasm needs, in one import.
export * from "./console/contract";
export * from "./tetris/contract";
