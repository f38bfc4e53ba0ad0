import { actionButton, byId } from "../../web/ui/dom.ts";
import type { TetrisApp } from "./app.ts";

/** The buttons that Tetris adds to the page's cards. */
export class Tools {
  constructor(readonly app: TetrisApp) {
    byId("game-parts").append(actionButton("menu", "Records and settings"));
    byId("options").prepend(actionButton("sound", "Sound"), actionButton("music", "Music"));
    byId("file-tools").prepend(actionButton("save", "Save"), actionButton("load", "Load"));
  }

  render(): void {}
}
