import type { Cart } from "../tetris-host.ts";
import type { App } from "../../web/app.ts";
import type { TetrisGame } from "./game.ts";

export type TetrisApp = App<Cart, TetrisGame>;
