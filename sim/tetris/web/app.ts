import type { Cart } from "../../cart.ts";
import type { App } from "../../web/app.ts";
import type { TetrisGame } from "./game.ts";

export type TetrisApp = App<Cart, TetrisGame>;
