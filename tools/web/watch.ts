// Builds the page again whenever its source is saved.
import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import { type FSWatcher, readdirSync, watch } from "node:fs";
import { join } from "node:path";
import type { BuildStatus } from "../../sim/web/build-status.ts";
import { buildCart } from "../cart.ts";
import { ROOT } from "../paths.ts";
import { buildPage } from "./page.ts";

const CART_SOURCE = join(ROOT, "assembly");
const SOURCES = [CART_SOURCE, join(ROOT, "sim")];
/** An editor's save is several events. */
const SETTLE_MS = 100;
/** Editors' swap and backup files. */
const SCRATCH_FILE = /^[.#]|~$/;

export class PageWatcher extends EventEmitter<{ built: [] }> {
  html = "<!doctype html><title>RDC Tetris</title><body>";
  status: BuildStatus = { build: "none" };

  private wasm?: Promise<Uint8Array>;
  private watchers: FSWatcher[] = [];
  private timer?: NodeJS.Timeout;
  private queue = Promise.resolve();

  /** Builds, after any build that is under way, and goes on watching. */
  build(): Promise<void> {
    return (this.queue = this.queue.then(() => this.buildNow()));
  }

  private async buildNow(): Promise<void> {
    try {
      this.watchFolders();
      this.wasm ??= buildCart();
      this.html = await buildPage(await this.wasm);
      this.status = { build: randomUUID() };
    } catch (error) {
      this.status = { build: this.status.build, error: (error as Error).message };
    }
    this.emit("built");
  }

  /** Folder by folder: on Linux, Node's recursive watch loses a file that is saved by renaming. */
  private watchFolders(): void {
    const old = this.watchers;
    this.watchers = SOURCES.flatMap(foldersFrom).map((folder) =>
      watch(folder, (_, name) => {
        if (!SCRATCH_FILE.test(name ?? "")) this.changed(folder);
      }).on("error", () => this.changed(folder)),
    );
    for (const watcher of old) watcher.close();
  }

  private changed(folder: string): void {
    if (folder.startsWith(CART_SOURCE)) this.wasm = undefined;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.build(), SETTLE_MS);
  }
}

function foldersFrom(folder: string): string[] {
  const inside = readdirSync(folder, { withFileTypes: true }).filter((item) => item.isDirectory());
  return [folder, ...inside.flatMap(({ name }) => foldersFrom(join(folder, name)))];
}
