// Builds the page again whenever its source is saved.
import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import { existsSync, type FSWatcher, readdirSync, watch } from "node:fs";
import { dirname, join } from "node:path";
import type { Board } from "../../boards/board.ts";
import type { BuildStatus } from "../../sim/web/build-status.ts";
import { buildCart, prepareCart } from "../carts.ts";
import type { PreparedCart } from "../../compiler/prepared-cart.ts";
import { CONSOLE_LIBRARY, ROOT } from "../../compiler/paths.ts";
import { TETRIS_SOURCE } from "../../sim/tetris/files.ts";
import { buildPage } from "./page.ts";

/** An editor's save is several events. */
const SETTLE_MS = 100;
/** A folder, or a file that a build reads; not an editor's swap file, a script or a picture. */
const SOURCE_NAME = /^[^.#][^.~]*$|^[^.#].*\.(ts|json|css|html)$/;

export class PageWatcher extends EventEmitter<{ built: [] }> {
  html = "<!doctype html><title>Not built yet</title><body>";
  status: BuildStatus = { build: "none" };

  private cart?: Promise<PreparedCart>;
  /** Where the cart's files have been found, which may be outside its own folder. */
  private readonly imported = new Set<string>();
  private watchers: FSWatcher[] = [];
  private timer?: NodeJS.Timeout;
  private queue = Promise.resolve();

  /** The cart must fit `board`. `dir` is its folder; Tetris by default. */
  constructor(
    private readonly board: Board,
    private readonly dir?: string,
  ) {
    super();
  }

  /** Builds, after any build that is under way, and goes on watching. */
  build(): Promise<void> {
    return (this.queue = this.queue.then(() => this.buildNow()));
  }

  close(): void {
    for (const watcher of this.watchers.splice(0)) watcher.close();
  }

  private async buildNow(): Promise<void> {
    try {
      this.watchFolders();
      const cart = await (this.cart ??= this.dir ? prepareCart(this.dir) : buildCart());
      for (const file of cart.compiled.sources) this.imported.add(dirname(file));
      this.watchFolders();
      this.html = await buildPage(cart, this.board);
      this.status = { build: randomUUID() };
    } catch (error) {
      this.status = { build: this.status.build, error: (error as Error).message };
    }
    this.emit("built");
  }

  /** Folder by folder: on Linux, Node's recursive watch loses a file that is saved by renaming. */
  private watchFolders(): void {
    const roots = [CONSOLE_LIBRARY, this.dir ?? TETRIS_SOURCE];
    const ofCart = new Set([...roots.flatMap(foldersFrom), ...this.imported]);
    const old = this.watchers;
    const folders = [...ofCart, ...foldersFrom(join(ROOT, "sim"))].filter(existsSync);
    this.watchers = folders.map((folder) => {
      const changed = (): void => this.changed(ofCart.has(folder));
      return watch(folder, (_, name) => {
        if (name === null || SOURCE_NAME.test(name)) changed();
      }).on("error", changed);
    });
    for (const watcher of old) watcher.close();
  }

  private changed(inCart: boolean): void {
    if (inCart) this.cart = undefined;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.build(), SETTLE_MS);
  }
}

function foldersFrom(folder: string): string[] {
  const inside = readdirSync(folder, { withFileTypes: true }).filter(
    (item) => item.isDirectory() && !/^(\.|node_modules$)/.test(item.name),
  );
  return [folder, ...inside.flatMap(({ name }) => foldersFrom(join(folder, name)))];
}
