// Every number that a host of the usual tetris.wasm needs, in one import. It runs the declarations,
// so the command, which must start however those have been edited, reads `Cart.declared` instead.
export * from "../../assembly/console/contract.ts";
export * from "../../assembly/tetris/contract.ts";
export * from "../../assembly/tetris/declared/modes.ts";
export * from "../../assembly/tetris/declared/pieces.ts";
export * from "../../assembly/tetris/declared/settings.ts";
