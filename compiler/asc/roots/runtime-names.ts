// What the build has to find in assembly/console/runtime/, by the names that the compiler gives.
import { LIBRARY_NAME } from "../../paths.ts";

const RUNTIME = `~lib/${LIBRARY_NAME}/runtime`;

export const NEW = `${RUNTIME}/heap/__new`;
export const COLLECT = `${RUNTIME}/space/collect`;
export const VISIT = `${RUNTIME}/collector/__visit`;
export const HEAP_BYTES = `${RUNTIME}/space/heapBytes`;
export const HEAP_TOP = `${RUNTIME}/space/Space.top`;
export const STACK_BYTES = `${RUNTIME}/space/Space.stackBytes`;
export const SAVED_ROOTS = `${RUNTIME}/collector/Roots.saved`;
export const CLASSES_WITH_MEMBERS = `${RUNTIME}/collector/Pending.classes`;
export const DATA_END = "~lib/memory/__data_end";
export const HEAP_BASE = "~lib/memory/__heap_base";

/** These give an object as a bare address, which the standard library often keeps as one. */
export const MAKES_OBJECT = /^~lib\/.*\/__(new|renew|newBuffer|newArray)$/;
