import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The package's folder. The bundled command line also lies one folder below it. */
export const ROOT: string = fileURLToPath(new URL("..", import.meta.url));
export const BUILD: string = join(ROOT, "build");
export const PREBUILT: string = join(ROOT, "prebuilt");

export const CONSOLE_LIBRARY: string = join(ROOT, "assembly/console");
/** What a cart in any folder imports that library as. */
export const LIBRARY_NAME = "rdc-tetris/console";
