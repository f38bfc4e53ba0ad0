import { EventEmitter } from "node:events";

/** Tells a watcher of each file that the compiler is about to try, whether it exists or not. */
export const sourceReads = new EventEmitter<{ read: [file: string] }>();
