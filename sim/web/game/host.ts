export type { Cart as CartHost } from "../../cart.ts";
export { INPUTS } from "../../tetris/names.ts";
