import { join } from "node:path";
import { BUILD } from "../../compiler/paths.ts";

/** The whole simulator, cart included, in one file. */
export const PAGE_HTML: string = join(BUILD, "tetris.html");
