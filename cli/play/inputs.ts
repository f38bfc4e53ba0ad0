// Tells whether what a build read has changed since. It asks the disk, as events of the file system
// come late, and stop for good when a folder is moved away.
import { type Dirent, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

/** A file that a build may read; not an editor's swap file, a script or a picture. */
const SOURCE_NAME = /^[^.#].*\.(ts|mjs|json|css|html)$/;

export class BuildInputs {
  private readonly stamps = new Map<string, string>();

  get haveChanged(): boolean {
    return [...this.stamps].some(([path, stamp]) => stampOf(path) !== stamp);
  }

  /** Call it before the path is read. It need not exist. A folder stands for its sources' names. */
  add(path: string): void {
    if (!this.stamps.has(path)) this.stamps.set(path, stampOf(path));
  }

  /** The folder and the sources that lie directly in it. */
  addFolder(folder: string): void {
    this.add(folder);
    for (const name of sourcesIn(folder)) this.add(join(folder, name));
  }

  /** The folder and all below it. */
  addTree(folder: string, isWanted = (name: string) => SOURCE_NAME.test(name)): void {
    this.add(folder);
    for (const item of itemsIn(folder)) {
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
