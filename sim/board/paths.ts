import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

// This code runs both from its source and from a bundle, which lie at different depths.
function packageAbove(path: string): string {
  const folder = dirname(path);
  return folder === path || existsSync(join(folder, "package.json"))
    ? folder
    : packageAbove(folder);
}

export const PACKAGE: string = packageAbove(fileURLToPath(import.meta.url));
export const BUILD: string = join(PACKAGE, "build");
