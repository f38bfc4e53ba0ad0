// What the compiler calls by name. It reads this file as one of its own, so the paths are whole.
export { __alloc, __realloc, __free, __new, __renew } from "rdc-tetris/console/runtime/heap";
export { __link, __collect } from "rdc-tetris/console/runtime/heap";
export { __visit } from "rdc-tetris/console/runtime/collector";
// The code for a cart's stored fields is added when no more files are read.
import "rdc-tetris/console/runtime/stored-block";
