// `toEqual` is slow over the bytes of a picture or a flash. Arrays that differ are still left to it.
import { isDeepStrictEqual } from "node:util";
import { expect } from "vitest";

expect.addEqualityTesters([
  (a, b) => (ArrayBuffer.isView(a) && isDeepStrictEqual(a, b) ? true : undefined),
]);
