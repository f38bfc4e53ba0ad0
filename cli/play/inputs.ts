// Tells whether what a build read has changed since. It asks the disk, as events of the file system
// come late, and stop for good when a folder is moved away.
import { type Dirent, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

/** A file that a build may read; not an editor's swap file, a script or a picture. */
const SOURCE_NAME = /^[^.#].*\.(ts|mjs|json|css|html)$/;
const NEVER_SOURCE = /^(\.|node_modules$)/;

export class BuildInputs {
  private readonly stamps = new Map<string, string>();

  get haveChanged(): boolean {
    return [...this.stamps].some(([path, stamp]) => stampOf(path) !== stamp);
  }

  /** Call it before the path is read. It need not exist. A folder stands for its sources' names. */
  add(path: string): void {
    if (!this.stamps.has(path)) this.stamps.set(path, stampOf(path));
  }

  /** The folder and all below it. */
  addTree(folder: string, isWanted = (name: string) => SOURCE_NAME.test(name)): void {
    this.add(folder);
    for (const item of itemsIn(folder)) {
      if (NEVER_SOURCE.test(item.name)) continue;
      if (item.isDirectory()) this.addTree(join(folder, item.name), isWanted);
      else if (isWanted(item.name)) this.add(join(folder, item.name));
    }
  }
}

function sourcesIn(folder: string): string[] {
  return itemsIn(folder)
    .map(({ name }) => name)
    .filter((name) => SOURCE_NAME.test(name));
}

function itemsIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // The build says what is wrong with the folder.
    return [];
  }
}

function stampOf(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return "missing";
    if (stats.isDirectory()) return sourcesIn(path).join("/");
    return `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
  } catch {
    return "unreadable";
  }
}
