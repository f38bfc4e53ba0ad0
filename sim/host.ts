// "rdc-tetris/host": what a program of your own needs to run a cart, in Node or in a browser.
export type { CartInfo } from "../compiler/cart-info.ts";
export { type HeapUse, heapUseOf } from "./console/heap-use.ts";
export { CartHost } from "./console/host.ts";
export { type Picture, pixelAt } from "./console/picture.ts";
export { Screen } from "./console/screen.ts";
export { CartTrap, Cause } from "./console/trap.ts";
export { type Value, Watch } from "./console/watch.ts";
export * from "./tetris/contract.ts";
export type { CartExports } from "./tetris/exports.ts";
export { Cart } from "./tetris/tetris-host.ts";
